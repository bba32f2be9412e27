/* The recognition methods. Calls name one by a spec: its name, then any options, as in
 * "covariance:stack=4,features=120". NULL stands for the default method. */
#ifndef SPECTROFACE_METHOD_H
#define SPECTROFACE_METHOD_H

#include <spectroface/face.h>

#define SPF_SPEC_SIZE 512 /* bytes, with the final NUL */

typedef struct spf_method_info {
    const char *name, *summary;
    int version;               /* changes whenever its templates or calibration do */
    double lowest_false_match; /* that its calibration supports; 0 if it never says "match" */
    spf_detector detector;     /* that finds faces as this method likes them */
} spf_method_info;

typedef struct spf_option_info {
    const char *name, *help;
    const char *preset; /* the default, as it would be written in a spec */
    char values[96];    /* what it accepts, such as "1..3" or "nn|nfl" */
} spf_option_info;

/* The spec of the method that a new gallery gets, and that NULL stands for. */
SPF_API const char *spf_method_default(void);

/* Walk the methods and their options from index 0 until false. */
SPF_API bool spf_method_at(spf_method_info *out, size_t method);
SPF_API bool spf_method_option_at(spf_option_info *out, size_t method, size_t option);

/* Checks a spec and describes its method, without loading any model. `out` may be NULL. */
SPF_API spf_status spf_method_check(spf_method_info *out, const char *spec);

/* Writes a spec as galleries and reports spell it: without options at their default. */
SPF_API spf_status spf_method_normalise(char out[SPF_SPEC_SIZE], const char *spec);

/* A face with its person's name. */
typedef struct spf_sample {
    const char *name;
    const spf_face *face; /* NULL for a photo in which none was found */
    const char *id; /* the site's own, which then tells people apart; NULL or empty for none */
} spf_sample;

/* Receives one of a series of grey pictures, such as "region" or "basis", counted from 0 unless the
 * method's page says otherwise. The picture is on loan for the call. */
typedef spf_status spf_picture_fn(void *user, const char *series, int number,
                                  const spf_image *picture);

/* Fits the method to the samples and draws its workings on `face`, as the papers' figures do. */
SPF_API spf_status spf_method_illustrate(const char *spec, const spf_sample *samples, size_t count,
                                         const spf_face *face, spf_picture_fn *receive, void *user);

#endif
