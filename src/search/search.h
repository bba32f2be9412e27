/* Searching enrolled templates with any method. */
#ifndef SPF_SEARCH_SEARCH_H
#define SPF_SEARCH_SEARCH_H

#include "methods/method.h"

/* Answers up to SPF_QUERY_BATCH queries, each as if it came alone, and sorts their rankings. */
spf_status spf_method_search(spf_query *queries, size_t count, const spf_method *method,
                             const spf_roster *roster);

#endif
