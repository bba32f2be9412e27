/* A caller's feature function, dressed as a method. */
#ifndef SPF_EVAL_CUSTOM_H
#define SPF_EVAL_CUSTOM_H

#include <spectroface/eval.h>

#include "methods/method.h"

/* `custom` must outlive the method, which runs on one thread. */
spf_status spf_custom_method_create(spf_method **out, const spf_custom_method *custom, spf_isa isa);

#endif
