/* The files of pages/ and openapi.yaml, which the build compiles in. */
#ifndef SERVER_PAGES_H
#define SERVER_PAGES_H

#include <stddef.h>

typedef struct page_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} page_file;

extern const page_file page_files[]; /* ends with {0} */

#endif
