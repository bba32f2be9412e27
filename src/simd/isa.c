/* Which instruction sets this CPU runs. */
#include "simd/isa.h"

static spf_isa best_isa(void)
{
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return SPF_ISA_SSE2;
#ifndef SPF_EMULATE_AVX512
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl") ||
        !__builtin_cpu_supports("avx512vnni"))
        return SPF_ISA_AVX2;
#endif
    return SPF_ISA_AVX512;
#elif defined(__aarch64__)
    return SPF_ISA_NEON;
#else
    return SPF_ISA_SCALAR;
#endif
}

spf_isa spf_isa_resolve(spf_isa cap)
{
    spf_isa best = best_isa();
    bool x86 = best != SPF_ISA_NEON;
    return cap == SPF_ISA_SCALAR || (x86 && cap > SPF_ISA_SCALAR && cap < best) ? cap : best;
}

const char *spf_isa_name(spf_isa isa)
{
    static const char *const names[SPF_ISA_COUNT] = {"best", "scalar", "sse2",
                                                     "avx2", "avx512", "neon"};
    return (unsigned)isa < SPF_ISA_COUNT ? names[isa] : NULL;
}
