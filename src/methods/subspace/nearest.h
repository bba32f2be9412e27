/* Finding the nearest person, for any method whose code is a list of floats. */
#ifndef SPF_SUBSPACE_NEAREST_H
#define SPF_SUBSPACE_NEAREST_H

#include "methods/method.h"

/* A method's `search`. With `lines`, it measures to lines through two photos of a person. */
void spf_nearest_search(spf_query *queries, size_t count, const spf_method *method,
                        const spf_roster *roster, size_t features, bool lines);

#endif
