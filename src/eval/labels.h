/* Which photos of a protocol show the same person, and which could be enrolled. */
#ifndef SPF_EVAL_LABELS_H
#define SPF_EVAL_LABELS_H

#include <spectroface/eval.h>

typedef struct spf_label {
    const spf_sample *sample;
    uint32_t identity; /* the same for one person's photos; padding shares none with the others */
    bool enrollable;
} spf_label;

typedef struct spf_labels {
    const spf_protocol *protocol;
    spf_label *enroll, *probe, *padding; /* as many as the protocol has; one array, in this order */
    size_t identities;
} spf_labels;

spf_status spf_labels_create(spf_labels *out, const spf_protocol *protocol);
void spf_labels_clear(spf_labels *labels);

/* See spf_report.protocol_hash. The faces are left out, since two detectors cut them differently.
 */
uint64_t spf_labels_hash(const spf_labels *labels);

#endif
