/* Prints how many strangers a method names when a condition lies on every photo.
 *
 *     stranger_rates DATA [--method SPEC] [--set NAME] [--site NUMBER] [--visits] [KIND...]
 *
 * NAME is a protocol in the data folder, by default "london", or "yaleb-lamps". The site's number
 * seeds the conditions. A KIND is a name or a family from src/face/conditions.h, or "none"; the
 * default is all. It exits with 1 if a rate is above its promise. Visits are too few for that in
 * one row, so their total is judged. */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "measure.h"

typedef struct request {
    const char *data_folder, *method, *set;
    uint64_t site;
    bool visits;
    char **kinds; /* ends with NULL */
} request;

typedef struct totals {
    size_t rows, failed;
    visit_results visits;
} totals;

static spf_status parse(request *out, int count, char **words)
{
    static const struct option options[] = {{"method", required_argument, NULL, 'm'},
                                            {"set", required_argument, NULL, 's'},
                                            {"site", required_argument, NULL, 'n'},
                                            {"visits", no_argument, NULL, 'v'},
                                            {0}};
    *out = (request){.method = "elastic", .set = "london", .site = 1};
    int option;
    while ((option = getopt_long(count, words, "", options, NULL)) != -1 && option != '?') {
        out->method = option == 'm' ? optarg : out->method;
        out->set = option == 's' ? optarg : out->set;
        out->site = option == 'n' ? strtoull(optarg, NULL, 10) : out->site;
        out->visits |= option == 'v';
    }
    if (option == '?' || optind == count)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "give DATA [--method SPEC] [--set NAME] [--site NUMBER] "
                                          "[--visits] [KIND...]");
    out->data_folder = words[optind];
    out->kinds = words + optind + 1;
    return SPF_OK;
}

static void print_percent(double percent, int decimals)
{
    if (isnan(percent))
        printf(" |");
    else
        printf(" %.*f |", decimals, percent);
}

static void print_head(const request *asked, const photo_set *set)
{
    printf("| Condition | Faces | Enrolled | Strangers named, %%: 1 enrolled | 5 | %zu | `verify` "
           "| Members named, %% | `verify` |%s\n|---|---|---|---|---|---|---|---|---|%s\n",
           gallery_size(set, GALLERIES - 1), asked->visits ? " Strangers' visits named |" : "",
           asked->visits ? "---|" : "");
}

/* Returns whether the promises hold. */
static bool print_photos(const photo_results *found)
{
    bool holds = !(found->verify.strangers_named > 100 * SPF_VERIFY_FALSE_MATCH);
    printf(" %zu | %zu |", found->faces, found->enrolled);
    for (int i = 0; i < GALLERIES; i++) {
        print_percent(found->identify[i].strangers_named, 2);
        holds &= !(found->identify[i].strangers_named > 100 * SPF_IDENTIFY_FALSE_MATCH);
    }
    print_percent(found->verify.strangers_named, 3);
    print_percent(found->identify[GALLERIES - 1].members_named, 1);
    print_percent(found->verify.members_named, 1);
    return holds;
}

static bool print_visits(const visit_results *found)
{
    bool holds = true;
    for (int i = 0; i < GALLERIES; i++) {
        printf("%s %zu of %zu", i ? "," : "", found->named[i], found->visits[i]);
        holds &= (double)found->named[i] <= SPF_IDENTIFY_FALSE_MATCH * (double)found->visits[i];
    }
    return holds;
}

static spf_status print_row(totals *sum, const request *asked, camera *from,
                            const spf_method *method, size_t kind)
{
    photo_results photos;
    visit_results visits = {0};
    SPF_TRY(camera_set_kind(from, kind));
    SPF_TRY(measure_photos(&photos, &from->set, method));
    SPF_TRY(asked->visits ? measure_visits(&visits, from, asked->method) : SPF_OK);
    printf("| %s |", kind == NO_CONDITION ? "none" : spf_condition_name(kind));
    bool holds = print_photos(&photos);
    if (asked->visits) {
        print_visits(&visits);
        printf(" |");
    }
    puts(holds ? "" : " FAILS");
    fflush(stdout);
    sum->rows++;
    sum->failed += !holds;
    for (int i = 0; i < GALLERIES; i++) {
        sum->visits.visits[i] += visits.visits[i];
        sum->visits.named[i] += visits.named[i];
    }
    return SPF_OK;
}

/* `word` NULL stands for all kinds. */
static spf_status print_rows(totals *sum, const request *asked, camera *from,
                             const spf_method *method, const char *word)
{
    size_t before = sum->rows;
    if (!word || strcmp(word, "none") == 0)
        SPF_TRY(print_row(sum, asked, from, method, NO_CONDITION));
    for (size_t kind = 0; kind < spf_condition_count(); kind++)
        if (!word || strcmp(word, spf_condition_name(kind)) == 0 ||
            strcmp(word, spf_condition_family(kind)) == 0)
            SPF_TRY(print_row(sum, asked, from, method, kind));
    if (sum->rows == before)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "there is no condition or family called '%s'", word);
    return SPF_OK;
}

static spf_status print_table(totals *sum, const request *asked, camera *from,
                              const spf_method *method)
{
    if (!method->calibration)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s promises no stranger rate", method->spec);
    SPF_TRY(camera_open(from, asked->data_folder, asked->set, method->class->info.detector,
                        asked->site));
    print_head(asked, &from->set);
    if (!asked->kinds[0])
        SPF_TRY(print_rows(sum, asked, from, method, NULL));
    for (char **word = asked->kinds; *word; word++)
        SPF_TRY(print_rows(sum, asked, from, method, *word));
    if (asked->visits) {
        printf("\nStrangers' visits named in all:");
        sum->failed += !print_visits(&sum->visits);
        puts("");
    }
    return SPF_OK;
}

int main(int argc, char **argv)
{
    request asked;
    totals sum = {0};
    camera from = {0};
    spf_method *method = NULL;
    spf_status status = parse(&asked, argc, argv);
    if (status == SPF_OK)
        status = spf_method_create(&method, asked.method, SPF_ISA_BEST);
    if (status == SPF_OK)
        status = print_table(&sum, &asked, &from, method);
    if (status != SPF_OK)
        fprintf(stderr, "stranger_rates: %s\n", spf_last_error());
    camera_clear(&from);
    spf_method_free(method);
    return status != SPF_OK ? 2 : sum.failed > 0;
}
