/* Fitting the elastic method's model to faces of many people, one photo each. */
#ifndef FIT_ELASTIC_FIT_H
#define FIT_ELASTIC_FIT_H

#include "core/random.h"
#include "methods/elastic/evidence.h"
#include "methods/elastic/model.h"
#include "methods/elastic/spectra.h"
#include "methods/subspace/algebra.h"

typedef struct fitting {
    spf_elastic_model *model;
    spf_faces faces; /* detected ones */
    spf_filter_bank bank;
    spf_algebra algebra;
    spf_random random;
} fitting;

/* A way to cut a picture from a face, in units of its box. */
typedef struct view {
    spf_frame frame;
    float shift; /* to the right */
    float roll;  /* radians */
    bool mirrored;
} view;

/* Frames from the inner face at 0 to the whole head at 1, as users crop them. */
view view_at(double zoom);

/* The method's own frame half of the time, and else any. */
view view_drawn(spf_random *random);

/* The view as another photo of the person might give it. */
view view_shaken(view steady, double amount, spf_random *random);

spf_status view_spectra(spf_spectra *out, const fitting *fit, size_t face, view how);

/* Takes the mean from the rows and returns it. */
spf_matrix centre_rows(spf_algebra *algebra, spf_matrix rows);

/* Adds `weight` times the mean of row' row to the upper triangle of `sum`. */
void add_scatter(spf_algebra *algebra, spf_matrix sum, spf_matrix rows, double weight);

/* Rows W with W (C + ridge * mean variance) W' = I, for the `count` largest variances of C. */
spf_matrix whitening(spf_algebra *algebra, spf_matrix covariance, size_t count, double ridge);

/* Each of these fills its part of the model. The atoms need the projection. */
spf_status fit_projection(fitting *fit);
spf_status fit_atoms(fitting *fit);
spf_status fit_code(fitting *fit);
spf_status fit_faceness(fitting *fit);

void print_model(const spf_elastic_model *model);
void print_network(const spf_occlusion_network *model);
void print_calibration(const spf_elastic_calibration *calibration);

#endif
