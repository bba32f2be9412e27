/* Refits the constants of the elastic method, with the library's own code.
 *
 *     fit_elastic model LIST          prints src/methods/elastic/model.c
 *     fit_elastic calibration DATA    prints src/methods/elastic/calibration.c
 *     fit_elastic report DATA         prints the stranger rates, also with each set left out
 *
 * LIST has one photo each of many people: DATA/protocols/strangers.csv for the shipped model. The
 * other two use the constants that are built in, so build again after each step. */
#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#include "calibrate.h"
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

static spf_status fit_parts(fitting *fit, const char *list)
{
    SPF_TRY(load_faces(&fit->faces, list));
    if (fit->faces.count < SPF_OUTLINE_VALUES)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s: has %zu faces, and the fit needs %d", list,
                        fit->faces.count, SPF_OUTLINE_VALUES);
    SPF_TRY(fit_projection(fit));
    SPF_TRY(fit_atoms(fit));
    SPF_TRY(fit_code(fit));
    return fit_faceness(fit);
}

static spf_status run_model(const char *list)
{
    static spf_elastic_model model;
    fitting fit = {.model = &model, .random = {1}};
    spf_filter_bank_init(&fit.bank, SPF_ISA_BEST);
    spf_algebra_open(&fit.algebra);
    spf_status status = fit_parts(&fit, list);
    if (status == SPF_OK)
        print_model(&model);
    spf_algebra_close(&fit.algebra);
    spf_faces_clear(&fit.faces);
    return status;
}

static spf_status run_calibration(const crowd crowds[CROWDS])
{
    spf_elastic_calibration calibration;
    SPF_TRY(calibrate(&calibration, crowds, ""));
    print_calibration(&calibration);
    return SPF_OK;
}

static spf_status with_crowds(spf_status (*run)(const crowd[CROWDS]), const char *data_folder)
{
    crowd crowds[CROWDS];
    spf_status status = crowds_load(crowds, data_folder);
    if (status == SPF_OK)
        status = run(crowds);
    crowds_clear(crowds);
    return status;
}

static spf_status run(const char *command, const char *path)
{
    if (strcmp(command, "model") == 0)
        return run_model(path);
    if (strcmp(command, "calibration") == 0)
        return with_crowds(run_calibration, path);
    if (strcmp(command, "report") == 0)
        return with_crowds(print_report, path);
    return SPF_FAIL(SPF_ERR_ARGUMENT, "give `model LIST`, `calibration DATA` or `report DATA`");
}

int main(int argc, char **argv)
{
    if (run(argc == 3 ? argv[1] : "", argv[argc - 1]) == SPF_OK)
        return 0;
    fprintf(stderr, "fit_elastic: %s\n", spf_last_error());
    return 2;
}
