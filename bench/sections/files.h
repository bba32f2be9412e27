/* Folders of photos for the sections that run the program. Each is written on first use. */
#ifndef SPF_BENCH_FILES_H
#define SPF_BENCH_FILES_H

#include "corpus.h"

/* A flat folder with the first `people` of bench_person(), named p0.pgm and so on. */
const char *bench_crop_folder(size_t people);

/* A folder of `count` JPEG files, which repeat the probes of bench_photos(). */
const char *bench_photo_folder(size_t count);

/* A colour JPEG file of 4000 x 3000 pixels with a sensor's noise: a probe of bench_photos(). */
const char *bench_phone_photo(void);

#endif
