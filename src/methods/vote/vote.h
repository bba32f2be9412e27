/* The methods of the voting paper. */
#ifndef SPF_METHODS_VOTE_VOTE_H
#define SPF_METHODS_VOTE_VOTE_H

#include "methods/method.h"

extern const spf_method_class spf_vote_class, spf_spectroface_class;

#endif
