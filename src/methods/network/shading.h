/* A coarse map of the light and the texture on a portrait. Two photos that share a lamp, a
 * reflection or a blur have like maps, whoever they show. */
#ifndef SPF_NETWORK_SHADING_H
#define SPF_NETWORK_SHADING_H

#include "image/planes.h"

enum { SPF_SHADING_SIDE = 10, SPF_SHADING_SIZE = 2 * SPF_SHADING_SIDE * SPF_SHADING_SIDE };

/* Its numbers are logarithms, in this many steps to 1. */
enum { SPF_SHADING_UNIT = 64 };

void spf_shading_measure(int8_t out[SPF_SHADING_SIZE], spf_planes portrait);

#endif
