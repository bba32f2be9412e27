/* Usage: build/fit_elastic model LIST > src/methods/elastic/model.c */
#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "fit.h"

static spf_status load_faces(spf_faces *faces, const char *list)
{
    spf_inputs inputs = {0};
    SPF_TRY(spf_inputs_add(&inputs, list));
    spf_find_options options = spf_find_defaults();
    options.choice = SPF_FACE_CENTER;
    faces->items = spf_alloc(inputs.count, sizeof(spf_face *));
    spf_status status = faces->items ? SPF_OK : SPF_FAIL_MEMORY();
    for (size_t i = 0; i < inputs.count && status == SPF_OK; i++) {
        spf_faces found = {0};
        status = spf_faces_load(&found, inputs.items[i].path, NULL, &options);
        if (found.count > 0)
            faces->items[faces->count++] = spf_face_retain(found.items[0]);
        spf_faces_clear(&found);
    }
    spf_inputs_clear(&inputs);
    return status;
}

static spf_status fit_model(fitting *fit, const char *list)
{
    SPF_TRY(load_faces(&fit->faces, list));
    SPF_TRY(fit_projection(fit));
    SPF_TRY(fit_atoms(fit));
    SPF_TRY(fit_code(fit));
    SPF_TRY(fit_faceness(fit));
    print_model(fit->model);
    return SPF_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3 || strcmp(argv[1], "model") != 0)
        return 2;
    static spf_elastic_model model;
    fitting fit = {.model = &model, .random = {1}};
    spf_filter_bank_init(&fit.bank, SPF_ISA_BEST);
    spf_algebra_open(&fit.algebra);
    spf_status status = fit_model(&fit, argv[2]);
    if (status != SPF_OK)
        fprintf(stderr, "fit_elastic: %s\n", spf_last_error());
    spf_algebra_close(&fit.algebra);
    spf_faces_clear(&fit.faces);
    return status != SPF_OK;
}
