/* What a list's heading says that its column holds. */
#ifndef SPF_IO_INPUTS_HEADINGS_H
#define SPF_IO_INPUTS_HEADINGS_H

#include <spectroface/io.h>

typedef struct spf_heading {
    spf_column column;
    int rank; /* of two headings for one column the higher is taken; 0 if it is none of them */
} spf_heading;

spf_heading spf_heading_read(const char *text);

#endif
