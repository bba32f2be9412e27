/* What the files of the subspace methods share. subspace.c explains the methods. */
#ifndef SPF_SUBSPACE_SUBSPACE_H
#define SPF_SUBSPACE_SUBSPACE_H

#include "methods/subspace/basis.h"

extern const spf_method_class spf_pca_class, spf_lda_class, spf_algebraic_class,
    spf_covariance_class, spf_covariance_lda_class, spf_error_face_class;

/* Where a method's axes come from. */
typedef enum spf_statistic {
    SPF_TOTAL_SCATTER,
    SPF_CLASS_SCATTERS,
    SPF_MEAN_FACE,
    SPF_ERROR_FACE
} spf_statistic;

/* The values of the options that are a choice of words. */
enum { SPF_NEAREST_NEIGHBOUR, SPF_NEAREST_LINE };
enum { SPF_SELECT_LEADING, SPF_SELECT_FISHER };
enum { SPF_EQUATION_7, SPF_EQUATION_11 };
enum { SPF_NOISE_SEEDED, SPF_NOISE_ROUND_OFF };

/* A method's state. Options that it does not have stay 0. */
typedef struct spf_subspace {
    spf_size size;
    int features, classifier, select, stack, ridge, equation, noise, seed;

    spf_statistic statistic;
    bool energies; /* faces stay matrices, and features are energies */
    spf_layout layout;
    spf_basis *basis;
} spf_subspace;

/* One fitting. A failure to read a face becomes the algebra's. */
typedef struct spf_fitting {
    const spf_subspace *subspace;
    const spf_face_source *faces;
    const spf_runtime *runtime;
    spf_algebra algebra;
    float *face; /* the one last read, in the layout's order */
} spf_fitting;

void spf_fitting_open(spf_fitting *fitting, const spf_subspace *subspace,
                      const spf_face_source *faces, const spf_runtime *runtime);
spf_status spf_fitting_close(spf_fitting *fitting);

/* Reads a photo into fitting->face. False past the last one, and after any failure. */
bool spf_fitting_read(spf_fitting *fitting, size_t photo);

/* Whether no later photo is of the same person. */
bool spf_fitting_ends_person(const spf_fitting *fitting, size_t photo);

/* Gaussian, from the method's seed. */
spf_matrix spf_fitting_noise(spf_fitting *fitting, size_t rows, size_t columns);

/* The mean face, and the error face about it: one row each, in the layout's order. */
spf_matrix spf_fitting_mean(spf_fitting *fitting);
spf_matrix spf_fitting_error_face(spf_fitting *fitting, spf_matrix mean);

/* Of the rows of `vectors`, which `basis` holds, the `count` whose features differ most between
 * people for how much they differ within one. The best is first. */
spf_matrix spf_fitting_select(spf_fitting *fitting, const spf_basis *basis, spf_matrix vectors,
                              size_t count);

/* The callbacks of spf_method_class. */
spf_status spf_subspace_fit(void **basis, size_t *size, const spf_method *method,
                            const spf_face_source *faces, const spf_runtime *runtime);
spf_status spf_subspace_illustrate(const spf_method *method, const spf_face_source *faces,
                                   const spf_face *face, spf_picture_fn *receive, void *user);

#endif
