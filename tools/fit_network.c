/* Usage: build/fit_network LIST [FAMILY,...]
 *
 * Calibrates the installed recogniser on the central faces of a list's first 200 photos, as
 * `spectroface models --calibrate` does, and prints the path of the result. The shipped one in
 * src/methods/network/calibrations/ comes from protocols/strangers.csv.
 *
 * Families of conditions that are named stay out of the fit, for stranger_rates to judge it on.
 * Such a calibration is weaker and replaces the shipped one, so work on a copy of the models. */
#include <spectroface/io.h>
#include <stdio.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/network/fit.h"

enum { PHOTOS = 200 };

static spf_status fit_list(const char *list, const char *unseen)
{
    spf_inputs inputs = {0};
    spf_faces faces[PHOTOS] = {0};
    spf_sample samples[PHOTOS];
    spf_find_options find = spf_find_defaults();
    find.detector = SPF_DETECTOR_NETWORK;
    find.choice = SPF_FACE_CENTER;
    spf_status status = spf_inputs_add(&inputs, list);
    size_t count = SPF_MIN(inputs.count, (size_t)PHOTOS);
    for (size_t i = 0; i < count && status == SPF_OK; i++) {
        status = spf_faces_load(&faces[i], inputs.items[i].path, NULL, &find);
        samples[i] =
            (spf_sample){inputs.items[i].name, .face = faces[i].count ? faces[i].items[0] : NULL};
    }
    spf_model_fit fit;
    if (status == SPF_OK)
        status = spf_network_fit(&fit, NULL, samples, count, unseen, NULL);
    if (status == SPF_OK)
        puts(fit.path);
    for (size_t i = 0; i < count; i++)
        spf_faces_clear(&faces[i]);
    spf_inputs_clear(&inputs);
    return status;
}

int main(int argc, char **argv)
{
    bool usable = argc == 2 || argc == 3;
    if (usable && fit_list(argv[1], argc == 3 ? argv[2] : "") == SPF_OK)
        return 0;
    fprintf(stderr, "fit_network: %s\n", usable ? spf_last_error() : "give LIST [FAMILY,...]");
    return 2;
}
