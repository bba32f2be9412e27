/* The methods of the voting paper. */
#ifndef SPF_METHODS_VOTE_VOTE_H
#define SPF_METHODS_VOTE_VOTE_H

#include <spectroface/eval.h>

#include "methods/method.h"

extern const spf_method_class spf_vote_class, spf_spectroface_class;

/* How many features vote, and the paper's number for each. 0 for any other method. */
size_t spf_vote_voters(int numbers[SPF_MAX_VOTERS], const spf_method *method);

/* The person whom each of them chose, in a finished query that had room for its `extra`. */
static inline const uint32_t *spf_vote_choices(const spf_query *query)
{
    return query->extra;
}

#endif
