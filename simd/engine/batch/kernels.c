#include "engine/batch/kernels.h"

#include <stddef.h>

const treb_kernels *treb_get_supported_kernels(int rank) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq") && rank-- == 0) return &treb_avx512_kernels;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && rank-- == 0)
        return &treb_avx2_kernels;
#endif
    return rank == 0 ? &treb_baseline_kernels : NULL;
}
