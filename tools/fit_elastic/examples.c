/* Each site shows three people of one set, clean and under its conditions. Comparing the two gives
 * each part's occlusion, and matching the people with each other the fit of a stranger. */
#include "examples.h"

#include <string.h>

#include "core/error.h"
#include "methods/elastic/evidence.h"
#include "methods/elastic/template.h"
#include "sites.h"
#include "trials/sets.h"

enum { SITES = 14000, PEOPLE = 3 };

/* Each with its share of 20 sites. */
static const struct {
    const char *name;
    size_t share;
} sources[] = {{"strangers", 14}, {"orl", 2}, {"yale", 1}, {"caltech", 2}, {"synthetic", 1}};

typedef struct maker {
    spf_describer describer;
    photo_set sets[SPF_COUNT(sources)];
    spf_random random;
    spf_elastic_probe probe;
    spf_survey survey;
} maker;

static const photo_set *set_drawn(maker *job)
{
    size_t source = 0;
    for (size_t place = spf_random_below(&job->random, 20); place >= sources[source].share;)
        place -= sources[source++].share;
    return &job->sets[source];
}

/* Of two photos the better one, since people at a door are more frontal than those in the news. */
static const sample *sample_drawn(const photo_set *set, spf_random *random)
{
    const sample *best = NULL;
    double best_quality = -1;
    for (int tries = 0; tries < 2;) {
        const sample *one = &set->samples[spf_random_below(random, set->count)];
        double quality;
        if (!one->face || spf_face_check(&quality, one->face) != SPF_OK)
            continue;
        best = quality > best_quality ? one : best;
        best_quality = fmax(quality, best_quality);
        tries++;
    }
    return best;
}

static void draw_people(const sample *people[PEOPLE], const photo_set *set, spf_random *random)
{
    for (int count = 0; count < PEOPLE;) {
        people[count] = sample_drawn(set, random);
        bool is_new = true;
        for (int i = 0; i < count; i++)
            is_new &= people[i]->person != people[count]->person;
        count += is_new;
    }
}

static spf_status add_stranger_fits(example out[PEOPLE], maker *job, spf_face *faces[PEOPLE],
                                    const spf_elastic_detail details[PEOPLE])
{
    for (int probe = 0; probe < PEOPLE; probe++) {
        SPF_TRY(spf_elastic_prepare(&job->probe, &job->describer, faces[probe]));
        for (int i = (probe + 1) % PEOPLE; i != probe; i = (i + 1) % PEOPLE) {
            spf_part_fits fits = spf_elastic_fit(&job->describer, &job->probe, &details[i]);
            for (int part = 0; part < SPF_PARTS; part++)
                out[i].parts[part][SPF_ESTIMATE_STRANGER_FIT] +=
                    spf_part_fit(&fits, part) / (PEOPLE - 1);
        }
    }
    return SPF_OK;
}

/* Leaves the occlusion at 0. With `out` NULL it gives only the cells. */
static spf_status survey_people(example out[PEOPLE], spf_elastic_detail details[PEOPLE], maker *job,
                                const sample *people[PEOPLE], const site *at)
{
    spf_face *faces[PEOPLE] = {0};
    spf_status status = SPF_OK;
    for (int i = 0; i < PEOPLE && status == SPF_OK; i++) {
        uint8_t code[SPF_CODE_SIZE];
        status = site_apply(&faces[i], at, people[i]->face, (uint64_t)i, false);
        if (status == SPF_OK)
            status = spf_elastic_survey(&job->survey, code, &details[i].cells, &job->describer,
                                        faces[i]);
        if (status == SPF_OK && out)
            spf_cell_inputs_of(&out[i].inputs, &job->survey);
    }
    if (status == SPF_OK && out)
        status = add_stranger_fits(out, job, faces, details);
    for (int i = 0; i < PEOPLE; i++)
        spf_face_free(faces[i]);
    return status;
}

static float cosine_at(const spf_cells *a, const spf_cells *b, int cell)
{
    int row = cell / SPF_CELL_COLUMNS, column = cell % SPF_CELL_COLUMNS, sum = 0;
    for (int k = 0; k < SPF_DEPTH; k++)
        sum += a->at[row][column].weights[k] * b->at[row][column].weights[k];
    return (float)sum / SPF_ONE;
}

static void set_occlusion(example *out, const spf_cells *clean, const spf_cells *drawn)
{
    for (int part = 0; part < SPF_PARTS; part++) {
        float sum = 0;
        for (int i = 0; i < 4; i++)
            sum +=
                cosine_at(clean, drawn, spf_part_corner(part) + i / 2 * SPF_CELL_COLUMNS + i % 2);
        out->parts[part][SPF_ESTIMATE_OCCLUSION] = sqrtf(fmaxf(1 - sum / 4, 0));
    }
}

static spf_status add_site(examples *out, maker *job, bool keep_clean)
{
    const sample *people[PEOPLE];
    draw_people(people, set_drawn(job), &job->random);
    site at = site_drawn(&job->random), bare = at;
    bare.layer_count = 0;
    spf_elastic_detail clean[PEOPLE], drawn[PEOPLE];
    example *next = out->items + out->count;
    SPF_TRY(survey_people(next, drawn, job, people, &at));
    SPF_TRY(survey_people(keep_clean ? next + PEOPLE : NULL, clean, job, people, &bare));
    for (int i = 0; i < PEOPLE; i++)
        set_occlusion(&next[i], &clean[i].cells, &drawn[i].cells);
    out->count += keep_clean ? 2 * PEOPLE : PEOPLE;
    return SPF_OK;
}

spf_status make_examples(examples *out, const char *data_folder)
{
    static maker job = {.random = {1}};
    spf_describer_init(&job.describer, &spf_elastic_fitted, SPF_ISA_BEST);
    *out = (examples){spf_zalloc((size_t)2 * SITES * PEOPLE, sizeof(example)), 0};
    spf_status status = out->items ? SPF_OK : SPF_FAIL_MEMORY();
    for (size_t i = 0; i < SPF_COUNT(sources) && status == SPF_OK; i++)
        status = set_load(&job.sets[i], data_folder, sources[i].name);
    for (int i = 0; i < SITES && status == SPF_OK; i++)
        status = add_site(out, &job, i % 2);
    for (size_t i = 0; i < SPF_COUNT(sources); i++)
        set_clear(&job.sets[i]);
    return status;
}
