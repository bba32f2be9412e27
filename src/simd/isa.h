/* Choosing a module's kernels at run time.
 *
 * A module declares a struct of function pointers and SPF_KERNELS_DECLARE(that_struct). Its file
 * NAME_scalar.c holds the obvious version of each kernel, which is the definition, and
 * NAME_vector.c the vector one, which is compiled once for each target. Both end with
 *
 *     SPF_KERNELS_DEFINE(that_struct) = { ... };
 *
 * Callers get a table from that_struct_for(isa). These two files call nothing but the C library, so
 * that they can be checked alone on another CPU. Kernels neither allocate nor fail. */
#ifndef SPF_SIMD_ISA_H
#define SPF_SIMD_ISA_H

#include <spectroface/base.h>

#if defined(__x86_64__)
#define SPF_EACH_TARGET(X, type)                                                                   \
    X(type, sse2, SPF_ISA_SSE2) X(type, avx2, SPF_ISA_AVX2) X(type, avx512, SPF_ISA_AVX512)
#elif defined(__aarch64__)
#define SPF_EACH_TARGET(X, type) X(type, neon, SPF_ISA_NEON)
#else
#define SPF_EACH_TARGET(X, type)
#endif

/* The build names the target of a vector file. */
#ifndef SPF_TARGET
#define SPF_TARGET scalar
#endif

#define SPF_KERNELS_JOIN(type, target) type##_##target
#define SPF_KERNELS_NAME(type, target) SPF_KERNELS_JOIN(type, target)
#define SPF_KERNELS_DEFINE(type) const struct type SPF_KERNELS_NAME(type, SPF_TARGET)

#define SPF_KERNELS_EXTERN(type, target, isa) extern const struct type type##_##target;
#define SPF_KERNELS_ENTRY(type, target, isa) [isa] = &type##_##target,
#define SPF_KERNELS_DECLARE(type)                                                                  \
    SPF_EACH_TARGET(SPF_KERNELS_EXTERN, type)                                                      \
    extern const struct type type##_scalar;                                                        \
    static inline const struct type *type##_for(spf_isa cap)                                       \
    {                                                                                              \
        static const struct type *const tables[SPF_ISA_COUNT] = {                                  \
            [SPF_ISA_SCALAR] = &type##_scalar, SPF_EACH_TARGET(SPF_KERNELS_ENTRY, type)};          \
        return tables[spf_isa_resolve(cap)];                                                       \
    }

#endif
