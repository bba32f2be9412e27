/* Refits the constants of the elastic method, with the library's own code. Each step prints the
 * file of its name in src/methods/elastic, and uses the steps above it as they are built in, so
 * build again after each.
 *
 *     fit_elastic model LIST
 *     fit_elastic occlusion_network DATA
 *     fit_elastic calibration DATA [CACHE]
 *
 * LIST has one photo each of many people: DATA/protocols/strangers.csv for the shipped model.
 * Raise the version in elastic.c afterwards, so that galleries derive their templates again. */
#include <spectroface/io.h>
#include <stdio.h>
#include <string.h>

#include "calibrate.h"
#include "core/error.h"
#include "examples.h"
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
    if (fit->faces.count < SPF_POOLED_VALUES)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s: has %zu faces, and the fit needs %d", list,
                        fit->faces.count, SPF_POOLED_VALUES);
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

static spf_status run_network(const char *data_folder)
{
    static spf_occlusion_network network;
    examples made;
    spf_status status = make_examples(&made, data_folder);
    if (status == SPF_OK)
        status = train_network(&network, made);
    if (status == SPF_OK)
        print_network(&network);
    free(made.items);
    return status;
}

static spf_status run_calibration(const char *data_folder, const char *cache)
{
    static groups all;
    spf_elastic_calibration calibration;
    spf_status status = groups_load(&all, data_folder, cache);
    if (status == SPF_OK)
        status = calibrate(&calibration, &all);
    if (status == SPF_OK)
        print_calibration(&calibration);
    groups_clear(&all);
    return status;
}

static spf_status run(int count, char **words)
{
    if (count == 3 && strcmp(words[1], "model") == 0)
        return run_model(words[2]);
    if (count == 3 && strcmp(words[1], "occlusion_network") == 0)
        return run_network(words[2]);
    if ((count == 3 || count == 4) && strcmp(words[1], "calibration") == 0)
        return run_calibration(words[2], words[3]);
    return SPF_FAIL(SPF_ERR_ARGUMENT,
                    "give `model LIST`, `occlusion_network DATA` or `calibration DATA [CACHE]`");
}

int main(int argc, char **argv)
{
    if (run(argc, argv) == SPF_OK)
        return 0;
    fprintf(stderr, "fit_elastic: %s\n", spf_last_error());
    return 2;
}
