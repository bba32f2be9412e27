/* The default method: elastic matching of local spectra. */
#ifndef SPF_ELASTIC_H
#define SPF_ELASTIC_H

#include "methods/method.h"

extern const spf_method_class spf_elastic_class;

#endif
