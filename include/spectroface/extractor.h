/* For studying the two papers: a method's features, basis and stages, outside any gallery. */
#ifndef SPECTROFACE_EXTRACTOR_H
#define SPECTROFACE_EXTRACTOR_H

#include <spectroface/method.h>

/* `count` matrices, each row by row. */
typedef struct spf_array {
    float *values;
    size_t count, rows, columns;
} spf_array;

SPF_API void spf_array_clear(spf_array *array);

/* A method that is ready for faces. Many threads may use one. */
typedef struct spf_extractor spf_extractor;

/* A subspace method is fitted to the samples, as a gallery of them would be; other methods ignore
 * them. They and their faces must outlive the extractor. `runtime` may be NULL. */
SPF_API spf_status spf_extractor_create(spf_extractor **out, const char *spec,
                                        const spf_sample *samples, size_t count,
                                        const spf_runtime *runtime);
SPF_API void spf_extractor_free(spf_extractor *extractor);

/* Gives a face's features as one row, which searches compare by Euclidean distance. For `vote` the
 * voting features follow each other. Release *out with spf_array_clear().
 * SPF_ERR_ARGUMENT: not one of the papers' methods. */
SPF_API spf_status spf_extractor_features(spf_array *out, const spf_extractor *extractor,
                                          const spf_face *face);

/* Gives a subspace method's basis b, and the `mean` that it takes off a face to get Z, which is
 * zero where it takes off none. Feature k is the sum of b[k] times Z, pixel by pixel. For the two
 * covariance methods b[k] is one row, and feature k is |b[k] Z|^2, with Z stacked if the method
 * stacks. Release both with spf_array_clear(). SPF_ERR_ARGUMENT: not a subspace method. */
SPF_API spf_status spf_extractor_basis(spf_array *vectors, spf_array *mean,
                                       const spf_extractor *extractor);

/* Draws the method's stages for a face. The series are, in order:
 *
 *     spectroface   head, normalised, low-band, spectrum, log-polar (second order), spectroface
 *     vote          normalisation (0 before, 1 after), region (1 to 12)
 *     subspaces     face, stacked, error-face, basis, covariance-face, reconstruction (numbered by
 *                   how many features it uses), as far as the method has them */
SPF_API spf_status spf_extractor_illustrate(const spf_extractor *extractor, const spf_face *face,
                                            spf_picture_fn *receive, void *user);

#endif
