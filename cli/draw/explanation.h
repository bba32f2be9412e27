/* The picture that explain writes. */
#ifndef CLI_EXPLANATION_H
#define CLI_EXPLANATION_H

#include "common/base.h"

/* As many as there are colours to tell apart. */
enum { CLI_MOST_EXPLAINED = 5 };

typedef struct cli_explained {
    const char *file, *method;
    const spf_face *probe;
    spf_explanation why;
    spf_face *faces[CLI_MOST_EXPLAINED]; /* the candidates' */
} cli_explained;

/* Appends it as an SVG file. */
spf_status cli_draw_explanation(GString *out, const cli_explained *subject);

#endif
