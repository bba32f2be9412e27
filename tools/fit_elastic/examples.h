/* What the occlusion network learns from: faces at made-up sites, with the right answers. */
#ifndef FIT_ELASTIC_EXAMPLES_H
#define FIT_ELASTIC_EXAMPLES_H

#include <spectroface/base.h>

#include "methods/elastic/occlusion.h"

typedef struct example {
    spf_cell_inputs inputs;
    float parts[SPF_PARTS][SPF_ESTIMATES];
} example;

typedef struct examples {
    example *items; /* for free(), also after a failure */
    size_t count;
} examples;

spf_status make_examples(examples *out, const char *data_folder);

spf_status train_network(spf_occlusion_network *out, examples from);

#endif
