/* Every method. Help, tests, evaluation and benchmarks all walk this list. */
#include "methods/method.h"

const spf_method_class *const spf_method_classes[] = {
    NULL,
};
