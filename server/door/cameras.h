/* The cameras of --camera, each on a thread of its own. */
#ifndef SERVER_CAMERAS_H
#define SERVER_CAMERAS_H

#include "common/rows.h"

/* Opens each DOOR=SOURCE, so that a mistake shows at once. A camera that is away is waited for. */
spf_status cameras_open(char **specs);
void cameras_start(spf_gallery *gallery);

/* Call it once cli_interrupted() is true, or if they were never started. */
void cameras_close(void);

/* A row for each. Any thread may call it. */
json_t *cameras_describe(void);

#endif
