/* Folders of photos for the sections that run the program. Each is written on first use. */
#ifndef SPF_BENCH_FILES_H
#define SPF_BENCH_FILES_H

#include "corpus.h"

/* A flat folder with the first `people` of bench_portrait(), at most 676. The first is "personaa".
 */
const char *bench_portrait_folder(size_t people);

/* A JPEG file of 1000 x 750 pixels, tiled with those of bench_portrait() from `first` on. */
enum { BENCH_GROUP = 12 };
const char *bench_group_photo(size_t first);

/* A colour JPEG file of 4000 x 3000 pixels with a sensor's noise: a probe of bench_photos(). */
const char *bench_phone_photo(void);

#endif
