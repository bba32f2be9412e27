/* The labelled photos of the data folder, for the tools that fit and measure decisions. */
#ifndef TRIALS_SETS_H
#define TRIALS_SETS_H

#include <spectroface/io.h>

typedef struct sample {
    const char *path; /* NULL for a synthetic photo */
    size_t person;
    size_t session; /* photos are compared within one */
    bool listed;    /* the protocol enrols it */
    spf_face *face; /* NULL until one is found */
} sample;

typedef struct photo_set {
    spf_inputs inputs;
    spf_find_options find; /* how to find its faces */
    sample *samples;       /* the listed ones first */
    size_t count, people;
} photo_set;

/* Reads the lists of a protocol, such as "orl", or of "strangers". "yaleb-lamps" is Yale B with a
 * session for each lamp, in which any photo may be enrolled. Release *out with set_clear(), also
 * after a failure. */
spf_status set_read(photo_set *out, const char *data_folder, const char *name);

/* The same, and finds the faces. "synthetic" and "synthetic-cropped" are drawn instead. */
spf_status set_load(photo_set *out, const char *data_folder, const char *name);

void set_clear(photo_set *set);

#endif
