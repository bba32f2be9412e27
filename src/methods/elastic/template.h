/* Describing a face as a template or as a probe, and fitting one to the other. */
#ifndef SPF_ELASTIC_TEMPLATE_H
#define SPF_ELASTIC_TEMPLATE_H

#include "methods/elastic/model.h"
#include "methods/elastic/spectra.h"
#include "methods/elastic/traits.h"

typedef struct spf_describer {
    spf_filter_bank bank;
    const spf_dots_kernels *scan;
    const spf_elastic_model *model;
    _Alignas(64) uint8_t paired_atoms[SPF_DEPTH / 2][SPF_ATOMS][2];
} spf_describer;

/* A template's code is SPF_CODE_SIZE bytes around SPF_BYTE_ZERO, and this is its detail. */
typedef struct spf_elastic_detail {
    spf_cells cells;
    spf_traits traits;
} spf_elastic_detail;

typedef struct spf_elastic_probe {
    int8_t code[SPF_CODE_SIZE];
    spf_vector_map map;
    spf_traits traits;
} spf_elastic_probe;

void spf_describer_init(spf_describer *describer, const spf_elastic_model *model, spf_isa isa);

spf_status spf_elastic_describe(uint8_t code[SPF_CODE_SIZE], spf_elastic_detail *detail,
                                const spf_describer *describer, const spf_face *face);
spf_status spf_elastic_prepare(spf_elastic_probe *probe, const spf_describer *describer,
                               const spf_face *face);

/* A template's code and cells, and in place of its traits what they are measured from. */
spf_status spf_elastic_survey(spf_survey *survey, uint8_t code[SPF_CODE_SIZE], spf_cells *cells,
                              const spf_describer *describer, const spf_face *face);

spf_part_fits spf_elastic_fit(const spf_describer *describer, const spf_elastic_probe *probe,
                              const spf_elastic_detail *detail);

#endif
