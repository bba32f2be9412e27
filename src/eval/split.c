/* One run of a protocol: which people and photos are enrolled, in the order that a gallery would
 * hold them, and which are searched for. */
#include "core/error.h"
#include "core/random.h"
#include "eval/cast.h"

typedef struct identity {
    bool left_out;   /* a stranger in this run */
    size_t drawn;    /* photos chosen to enrol */
    uint32_t person; /* in the roster, or SPF_NOBODY */
} identity;

typedef struct drawing {
    spf_draw *draw;
    const spf_cast *cast;
    spf_random random;
    identity *identities;
    bool *chosen;  /* for each photo of `enroll` */
    size_t *order; /* scratch, for as many */
} drawing;

static void shuffle(size_t *items, size_t count, spf_random *random)
{
    for (size_t left = count; left > 1; left--) {
        size_t other = spf_random_below(random, left), last = items[left - 1];
        items[left - 1] = items[other];
        items[other] = last;
    }
}

static spf_status choose_people(drawing *job)
{
    const spf_protocol *protocol = job->cast->protocol;
    size_t count = 0;
    for (size_t i = 0; i < protocol->enroll.count; i++) {
        const spf_member *member = &job->cast->enroll[i];
        if (member->enrollable && !job->identities[member->identity].left_out) {
            job->identities[member->identity].left_out = true;
            job->order[count++] = member->identity;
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
static void choose_photos(drawing *job)
{
    const spf_protocol *protocol = job->cast->protocol;
    for (size_t i = 0; i < protocol->enroll.count; i++)
        job->order[i] = i;
    shuffle(job->order, protocol->enroll.count, &job->random);
    for (size_t i = 0; i < protocol->enroll.count; i++) {
        const spf_member *member = &job->cast->enroll[job->order[i]];
        identity *who = &job->identities[member->identity];
        if (who->left_out || (protocol->per_person && who->drawn == protocol->per_person))
            continue;
        job->chosen[job->order[i]] = member->enrollable;
        who->drawn += member->enrollable;
        job->draw->refused += !member->enrollable;
    }
}

static void enrol(spf_role *roles, drawing *job, const spf_member *member)
{
    spf_face_source *faces = &job->draw->faces;
    identity *who = &job->identities[member->identity];
    if (who->person == SPF_NOBODY)
        who->person = (uint32_t)faces->people++;
    roles[faces->photos++] = (spf_role){member->sample, who->person, false};
}

static int by_person(const void *a, const void *b)
{
    const spf_role *x = a, *y = b;
    return x->person != y->person ? SPF_ORDER(x->person, y->person)
                                  : SPF_ORDER(x->sample, y->sample);
}

static bool is_repeat(const spf_draw *draw, spf_role role)
{
    for (size_t i = draw->faces.photos; i > 0 && draw->person[i - 1] == role.person; i--)
        if (spf_face_equal(draw->enrolled[i - 1]->face, role.sample->face))
            return true;
    return false;
}

static void line_up_enrolled(drawing *job, spf_role *roles)
{
    const spf_cast *cast = job->cast;
    spf_draw *draw = job->draw;
    for (size_t i = 0; i < cast->protocol->enroll.count; i++)
        if (job->chosen[i])
            enrol(roles, job, &cast->enroll[i]);
    draw->unpadded = draw->faces.people;
    for (size_t i = 0; i < cast->protocol->padding.count; i++)
        if (cast->padding[i].enrollable)
            enrol(roles, job, &cast->padding[i]);

    size_t count = draw->faces.photos;
    qsort(roles, count, sizeof *roles, by_person);
    draw->faces.photos = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_repeat(draw, roles[i])) {
            draw->enrolled[draw->faces.photos] = roles[i].sample;
            draw->person[draw->faces.photos++] = roles[i].person;
        }
}

static void add_probe(drawing *job, const spf_member *member)
{
    const identity *who = &job->identities[member->identity];
    job->draw->probes[job->draw->probe_count++] =
        (spf_role){member->sample, who->person, who->left_out};
}

static void line_up_probes(drawing *job)
{
    const spf_protocol *protocol = job->cast->protocol;
    for (size_t i = 0; protocol->per_person && i < protocol->enroll.count; i++)
        if (!job->chosen[i])
            add_probe(job, &job->cast->enroll[i]);
    for (size_t i = 0; i < protocol->probe.count; i++)
        add_probe(job, &job->cast->probe[i]);
    for (size_t i = 0; i < protocol->strangers.count; i++)
        job->draw->probes[job->draw->probe_count++] =
            (spf_role){&protocol->strangers.items[i], SPF_NOBODY, true};
}

static spf_status draw_run(drawing *job, spf_role *roles)
{
    for (size_t i = 0; i < job->cast->identities; i++)
        job->identities[i].person = SPF_NOBODY;
    if (job->cast->protocol->people)
        SPF_TRY(choose_people(job));
    choose_photos(job);
    line_up_enrolled(job, roles);
    line_up_probes(job);
    if (job->draw->unpadded == 0)
        return SPF_FAIL(SPF_ERR_FACE, "none of the photos to enrol has a usable face");
    return SPF_OK;
}

static spf_status read_enrolled(spf_face **out, void *context, size_t photo)
{
    *out = spf_face_retain(((spf_draw *)context)->enrolled[photo]->face);
    return SPF_OK;
}

spf_status spf_draw_create(spf_draw *out, const spf_cast *cast, size_t run)
{
    const spf_protocol *protocol = cast->protocol;
    size_t photos = protocol->enroll.count + protocol->padding.count;
    size_t probes = protocol->enroll.count + protocol->probe.count + protocol->strangers.count;
    *out = (spf_draw){
        .enrolled = spf_zalloc(photos, sizeof(const spf_sample *)),
        .person = spf_zalloc(photos, sizeof *out->person),
        .probes = spf_zalloc(probes, sizeof *out->probes),
    };
    out->faces = (spf_face_source){0, 0, out->person, read_enrolled, out};

    /* Hashed twice, so that neighbouring seeds share no runs. */
    spf_random seeds = {protocol->seed};
    seeds.state = spf_random_next(&seeds) + run;
    drawing job = {out,
                   cast,
                   {spf_random_next(&seeds)},
                   spf_zalloc(cast->identities, sizeof *job.identities),
                   spf_zalloc(protocol->enroll.count, sizeof *job.chosen),
                   spf_zalloc(protocol->enroll.count, sizeof *job.order)};
    spf_role *roles = spf_zalloc(photos, sizeof *roles);
    bool allocated = out->enrolled && out->person && out->probes && job.identities && job.chosen &&
                     job.order && roles;
    spf_status status = allocated ? draw_run(&job, roles) : SPF_FAIL_MEMORY();
    free(roles);
    free(job.order);
    free(job.chosen);
    free(job.identities);
    return status;
}

void spf_draw_clear(spf_draw *draw)
{
    free(draw->enrolled);
    free(draw->person);
    free(draw->probes);
    *draw = (spf_draw){0};
}
