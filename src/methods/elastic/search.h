/* Searching a roster with the elastic method. */
#ifndef SPF_ELASTIC_SEARCH_H
#define SPF_ELASTIC_SEARCH_H

#include "methods/elastic/template.h"
#include "methods/method.h"

typedef struct spf_elastic {
    spf_describer describer;
    int shortlist; /* the option */
} spf_elastic;

spf_status spf_elastic_search(spf_query *queries, size_t count, const spf_method *method,
                              const spf_roster *roster);

#endif
