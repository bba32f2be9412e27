/* Rank-1 with one photo enrolled. OpenCV's recognisers are given the faces that we found and
 * aligned, which serves them better than its own detector's boxes. This section times nothing,
 * so it uses every core. */
#include <glib.h>
#include <stdatomic.h>

#include "core/parallel.h"
#include "sections.h"

/* The size at which OpenCV gets a face that was detected. A cropped one stays as it is. */
enum { CROP_WIDTH = 128, CROP_HEIGHT = 160 };

static const struct protocol {
    const char *name;
    bool cropped;
    spf_face_choice choice;
} protocols[] = {
    {"orl", true, SPF_FACE_ALL},        {"yale", false, SPF_FACE_LARGEST},
    {"yaleb", true, SPF_FACE_ALL},      {"caltech", false, SPF_FACE_LARGEST},
    {"lfw487", false, SPF_FACE_CENTER},
};

typedef struct part {
    spf_inputs inputs;
    spf_sample *samples;
    spf_face **crops; /* NULL, like a sample's face, where none was found */
} part;

static part load_part(struct protocol protocol, const char *name)
{
    part p = {0};
    BENCH_OK(
        spf_inputs_add(&p.inputs, bench_text("data/protocols/%s-%s.csv", protocol.name, name)));
    p.samples = g_new(spf_sample, p.inputs.count);
    p.crops = g_new(spf_face *, p.inputs.count);
    for (size_t i = 0; i < p.inputs.count; i++) {
        spf_face *face = bench_load(p.inputs.items[i].path, protocol.cropped, protocol.choice);
        p.samples[i] = (spf_sample){p.inputs.items[i].name, .face = face};
        p.crops[i] = face && !face->cropped ? bench_recrop(face, CROP_WIDTH, CROP_HEIGHT)
                                            : spf_face_retain(face);
    }
    return p;
}

static void release_part(part *p)
{
    for (size_t i = 0; i < p->inputs.count; i++) {
        spf_face_free((spf_face *)p->samples[i].face);
        spf_face_free(p->crops[i]);
    }
    g_free(p->samples);
    g_free(p->crops);
    spf_inputs_clear(&p->inputs);
}

typedef struct trial {
    peer_model *model;
    const char **names; /* of the model's people */
    const part *probes;
    atomic_size_t right;
} trial;

static spf_status try_probe(void *context, size_t i)
{
    trial *t = context;
    if (t->probes->crops[i]) {
        size_t person = peer_predict(t->model, spf_face_image(t->probes->crops[i]));
        t->right += strcmp(t->names[person], t->probes->samples[i].name) == 0;
    }
    return SPF_OK;
}

static double their_rank1(const part *enroll, const part *probes, bool lbph)
{
    trial t = {.names = g_new(const char *, enroll->inputs.count), .probes = probes};
    spf_image *pictures = g_new(spf_image, enroll->inputs.count);
    size_t count = 0;
    for (size_t i = 0; i < enroll->inputs.count; i++)
        if (enroll->crops[i]) {
            t.names[count] = enroll->samples[i].name;
            pictures[count++] = spf_face_image(enroll->crops[i]);
        }
    t.model = lbph ? peer_train_lbph(pictures, count) : peer_train_eigenfaces(pictures, count, 0);
    BENCH_OK(spf_parallel_for(&(spf_runtime){0}, probes->inputs.count, try_probe, &t));
    peer_free(t.model);
    g_free(pictures);
    g_free(t.names);
    return 100.0 * (double)t.right / (double)probes->inputs.count;
}

static double our_rank1(const part *enroll, const part *probes)
{
    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = (spf_samples){enroll->samples, enroll->inputs.count};
    protocol.probe = (spf_samples){probes->samples, probes->inputs.count};
    protocol.pairs = false;
    spf_report *report;
    BENCH_OK(spf_evaluate(&report, "elastic", &protocol));
    double rank1 = report->rank1.value;
    spf_report_free(report);
    return 100 * rank1;
}

void bench_accuracy(void)
{
    if (!bench_has_data()) {
        puts("\nAccuracy is skipped: it needs the data folder.");
        return;
    }
    bench_pin(false);
    bench_table("Rank-1 in percent, one photo enrolled",
                "Protocol | Probes | OpenCV Eigenfaces | OpenCV LBPH | Spectroface");
    for (size_t i = 0; i < SPF_COUNT(protocols); i++) {
        part enroll = load_part(protocols[i], "enroll"), probes = load_part(protocols[i], "probe");
        bench_row("`%s` | %zu | %.1f | %.1f | %.1f", protocols[i].name, probes.inputs.count,
                  their_rank1(&enroll, &probes, false), their_rank1(&enroll, &probes, true),
                  our_rank1(&enroll, &probes));
        release_part(&enroll);
        release_part(&probes);
    }
}
