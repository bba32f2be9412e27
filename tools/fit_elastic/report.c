/* The tables of docs/accuracy.md. */
#include <spectroface/search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "calibrate.h"
#include "core/error.h"
#include "draws.h"

/* In percent. */
typedef struct rates {
    double strangers_named, matched, misnamed;
} rates;

static spf_status measure(rates *out, const crowd *from, gallery_size size, bool any_photo,
                          double false_match, const spf_elastic_calibration *calibration)
{
    trials drawn;
    SPF_TRY(draw_trials(&drawn, from, size, any_photo, calibration));
    double strangers = 0, named = 0, right = 0, wrong = 0;
    for (const trial *one = drawn.items; one < drawn.items + drawn.count; one++) {
        bool match = spf_top_two_rate(&one->standing, &calibration->table) <= false_match &&
                     !spf_top_two_contested(&one->standing, &calibration->table);
        strangers += one->stranger;
        named += match && one->stranger;
        right += match && one->right;
        wrong += match && !one->stranger && !one->right;
    }
    double members = (double)drawn.count - strangers;
    *out = (rates){100 * named / strangers, 100 * right / members, 100 * wrong / members};
    free(drawn.items);
    return SPF_OK;
}

static spf_status print_row(const crowd *from, const spf_elastic_calibration *calibration)
{
    bool any_photo = from->recipe->hardship == ONE_LAMP; /* which has no members to search for */
    rates found;
    printf("| %s |", from->recipe->title);
    for (gallery_size size = 0; size < GALLERY_SIZES; size++) {
        SPF_TRY(measure(&found, from, size, any_photo, SPF_IDENTIFY_FALSE_MATCH, calibration));
        printf(" %.2f |", found.strangers_named);
    }
    printf(any_photo ? " | |" : " %.1f | %.2f |", found.matched, found.misnamed);
    SPF_TRY(measure(&found, from, ONE_PERSON, any_photo, SPF_VERIFY_FALSE_MATCH, calibration));
    printf(any_photo ? " %.3f | |\n" : " %.3f | %.1f |\n", found.strangers_named, found.matched);
    return SPF_OK;
}

static void print_head(const char *title)
{
    printf("\n| %s | Named, 1 enrolled | 5 | Half | Matched | Misnamed | `verify`: strangers | "
           "members |\n|---|---|---|---|---|---|---|---|\n",
           title);
}

spf_status print_report(const crowd crowds[CROWDS])
{
    print_head("As shipped");
    for (int i = 0; i < CROWDS; i++)
        SPF_TRY(print_row(&crowds[i], &spf_elastic_calibrated));
    print_head("Its set left out");
    spf_elastic_calibration without[CROWDS]; /* at the first crowd of each set */
    for (int i = 0; i < CROWDS; i++) {
        int first = 0;
        while (strcmp(crowds[first].recipe->set, crowds[i].recipe->set) != 0)
            first++;
        if (first == i)
            SPF_TRY(calibrate(&without[i], crowds, crowds[i].recipe->set));
        SPF_TRY(print_row(&crowds[i], &without[first]));
    }
    return SPF_OK;
}
