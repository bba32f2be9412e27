#include "methods/elastic/rate.h"

const spf_tail spf_elastic_tail = {0.062, 0.027};
