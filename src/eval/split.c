/* One run of a protocol: which people and photos are enrolled, in the order that a gallery would
 * hold them, and which are searched for. */
#include "eval/split.h"
#include "core/error.h"
#include "core/random.h"

typedef struct identity {
    bool left_out;   /* a stranger in this run */
    size_t drawn;    /* photos chosen to enrol */
    uint32_t person; /* in the roster, or SPF_NOBODY */
} identity;

typedef struct splitter {
    spf_split *split;
    const spf_labels *labels;
    spf_random random;
    identity *identities;
    bool *chosen;  /* for each photo of `enroll` */
    size_t *order; /* scratch, for as many */
} splitter;

static void shuffle(size_t *items, size_t count, spf_random *random)
{
    for (size_t left = count; left > 1; left--) {
        size_t other = spf_random_below(random, left), last = items[left - 1];
        items[left - 1] = items[other];
        items[other] = last;
    }
}

static spf_status choose_people(splitter *job)
{
    const spf_protocol *protocol = job->labels->protocol;
    size_t count = 0;
    for (size_t i = 0; i < protocol->enroll.count; i++) {
        const spf_label *label = &job->labels->enroll[i];
        if (label->enrollable && !job->identities[label->identity].left_out) {
            job->identities[label->identity].left_out = true;
            job->order[count++] = label->identity;
        }
    }
    if (protocol->people > count)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "cannot draw %zu people from %zu", protocol->people,
                        count);
    shuffle(job->order, count, &job->random);
    for (size_t i = 0; i < protocol->people; i++)
        job->identities[job->order[i]].left_out = false;
    return SPF_OK;
}

/* A photo that enrolment would refuse is passed over for the person's next. */
static void choose_photos(splitter *job)
{
    const spf_protocol *protocol = job->labels->protocol;
    for (size_t i = 0; i < protocol->enroll.count; i++)
        job->order[i] = i;
    shuffle(job->order, protocol->enroll.count, &job->random);
    for (size_t i = 0; i < protocol->enroll.count; i++) {
        const spf_label *label = &job->labels->enroll[job->order[i]];
        identity *who = &job->identities[label->identity];
        if (who->left_out || (protocol->per_person && who->drawn == protocol->per_person))
            continue;
        job->chosen[job->order[i]] = label->enrollable;
        who->drawn += label->enrollable;
        job->split->refused += !label->enrollable;
    }
}

static void enrol(spf_split_photo *entries, splitter *job, const spf_label *label)
{
    spf_face_source *faces = &job->split->faces;
    identity *who = &job->identities[label->identity];
    if (who->person == SPF_NOBODY)
        who->person = (uint32_t)faces->people++;
    entries[faces->photos++] = (spf_split_photo){.sample = label->sample, .person = who->person};
}

static int by_person(const void *a, const void *b)
{
    const spf_split_photo *x = a, *y = b;
    return x->person != y->person ? SPF_ORDER(x->person, y->person)
                                  : SPF_ORDER(x->sample, y->sample);
}

static bool is_repeat(const spf_split *split, spf_split_photo entry)
{
    for (size_t i = split->faces.photos; i > 0 && split->person[i - 1] == entry.person; i--)
        if (spf_face_equal(split->enrolled[i - 1]->face, entry.sample->face))
            return true;
    return false;
}

static void list_enrolled(splitter *job, spf_split_photo *entries)
{
    const spf_labels *labels = job->labels;
    spf_split *split = job->split;
    for (size_t i = 0; i < labels->protocol->enroll.count; i++)
        if (job->chosen[i])
            enrol(entries, job, &labels->enroll[i]);
    split->unpadded = split->faces.people;
    for (size_t i = 0; i < labels->protocol->padding.count; i++)
        if (labels->padding[i].enrollable)
            enrol(entries, job, &labels->padding[i]);

    size_t count = split->faces.photos;
    qsort(entries, count, sizeof *entries, by_person);
    split->faces.photos = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_repeat(split, entries[i])) {
            split->enrolled[split->faces.photos] = entries[i].sample;
            split->person[split->faces.photos++] = entries[i].person;
        }
}

static void add_probe(splitter *job, const spf_label *label)
{
    const identity *who = &job->identities[label->identity];
    job->split->probes[job->split->probe_count++] =
        (spf_split_photo){label->sample, who->person, who->left_out,
                          (size_t)(label - job->labels->enroll), label->identity};
}

static void list_probes(splitter *job)
{
    const spf_protocol *protocol = job->labels->protocol;
    for (size_t i = 0; protocol->per_person && i < protocol->enroll.count; i++)
        if (!job->chosen[i])
            add_probe(job, &job->labels->enroll[i]);
    for (size_t i = 0; i < protocol->probe.count; i++)
        add_probe(job, &job->labels->probe[i]);
    for (size_t i = 0; i < protocol->strangers.count; i++)
        job->split->probes[job->split->probe_count++] =
            (spf_split_photo){&protocol->strangers.items[i], SPF_NOBODY, true,
                              protocol->enroll.count + protocol->probe.count + i, 0};
}

static spf_status fill_split(splitter *job, spf_split_photo *entries)
{
    for (size_t i = 0; i < job->labels->identities; i++)
        job->identities[i].person = SPF_NOBODY;
    if (job->labels->protocol->people)
        SPF_TRY(choose_people(job));
    choose_photos(job);
    list_enrolled(job, entries);
    list_probes(job);
    if (job->split->unpadded == 0)
        return SPF_FAIL(SPF_ERR_FACE, "none of the photos to enrol has a usable face");
    return SPF_OK;
}

static spf_status read_enrolled(spf_face **out, void *context, size_t photo)
{
    *out = spf_face_retain(((spf_split *)context)->enrolled[photo]->face);
    return SPF_OK;
}

spf_status spf_split_create(spf_split *out, const spf_labels *labels, size_t run)
{
    const spf_protocol *protocol = labels->protocol;
    size_t photos = protocol->enroll.count + protocol->padding.count;
    size_t probes = protocol->enroll.count + protocol->probe.count + protocol->strangers.count;
    *out = (spf_split){
        .enrolled = spf_zalloc(photos, sizeof(const spf_sample *)),
        .person = spf_zalloc(photos, sizeof *out->person),
        .probes = spf_zalloc(probes, sizeof *out->probes),
    };
    out->faces = (spf_face_source){0, 0, out->person, read_enrolled, out};

    /* Hashed twice, so that neighbouring seeds share no runs. */
    spf_random seeds = {protocol->seed};
    seeds.state = spf_random_next(&seeds) + run;
    splitter job = {out,
                    labels,
                    {spf_random_next(&seeds)},
                    spf_zalloc(labels->identities, sizeof *job.identities),
                    spf_zalloc(protocol->enroll.count, sizeof *job.chosen),
                    spf_zalloc(protocol->enroll.count, sizeof *job.order)};
    spf_split_photo *entries = spf_zalloc(photos, sizeof *entries);
    bool allocated = out->enrolled && out->person && out->probes && job.identities && job.chosen &&
                     job.order && entries;
    spf_status status = allocated ? fill_split(&job, entries) : SPF_FAIL_MEMORY();
    free(entries);
    free(job.order);
    free(job.chosen);
    free(job.identities);
    return status;
}

void spf_split_clear(spf_split *split)
{
    free(split->enrolled);
    free(split->person);
    free(split->probes);
    *split = (spf_split){0};
}
