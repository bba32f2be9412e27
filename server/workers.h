/* Work on images runs on a few threads of its own, first come first served. That bounds memory,
 * keeps the slowest answer close to the usual one, and leaves no core idle between two requests. */
#ifndef SERVER_WORKERS_H
#define SERVER_WORKERS_H

#include "common/base.h"

/* Unless --threads says otherwise there are two for each core, as one may wait for the gallery. */
spf_status workers_start(void);
void workers_stop(void);

/* Waits for a worker to call work(context), and gives its status and message. */
spf_status workers_run(spf_status (*work)(void *context), void *context);

#endif
