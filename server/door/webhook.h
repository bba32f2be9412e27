/* Posts each event to --webhook, in order, on a thread of its own so that no door waits for it. */
#ifndef SERVER_WEBHOOK_H
#define SERVER_WEBHOOK_H

#include "common/base.h"

spf_status webhook_check(const char *url);

/* With `url` NULL it does nothing. */
void webhook_start(const char *url);

/* Sends what is waiting, until the first failure. */
void webhook_stop(void);

#endif
