/* OpenCV, behind C calls. Images are grey. A failure ends the program with OpenCV's exception. */
#ifndef SPF_BENCH_PEER_H
#define SPF_BENCH_PEER_H

#include <spectroface/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Loads the cascade and keeps OpenCV and its BLAS to one thread. Returns OpenCV's version. */
const char *peer_start(void);

/* imread() as grey. The pixels are on loan until the next call. */
spf_image peer_read(const char *path);

/* detectMultiScale() with its defaults: steps of 1.1 and more than 3 neighbours. Writes at most
 * `capacity` boxes, largest first. */
size_t peer_detect(spf_box *out, size_t capacity, spf_image photo, int min_size);

/* verdicts[i]: whether the cascade accepts the window at row 2 i of a strip one window wide. */
void peer_judge_strip(bool *verdicts, spf_image strip);

/* resize() of a box in the photo. The pixels are on loan until the next call. */
spf_image peer_crop(spf_image photo, spf_box box, int width, int height);

typedef struct peer_model peer_model;

/* Recognisers with OpenCV's defaults, in which face i is person i. 0 components keeps them all. */
peer_model *peer_train_lbph(const spf_image *faces, size_t count);
peer_model *peer_train_eigenfaces(const spf_image *faces, size_t count, int components);
peer_model *peer_load_lbph(const char *path);
void peer_save(const peer_model *model, const char *path);
void peer_free(peer_model *model);

/* The nearest person. Many threads may call this at once. */
size_t peer_predict(const peer_model *model, spf_image face);

#ifdef __cplusplus
}
#endif

#endif
