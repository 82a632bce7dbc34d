/* The baseline kernels (SSE2 on x86-64, NEON on Arm), and the choice among all variants. */
#define KERNELS tw_baseline_kernels
#define NAME "baseline"
#define FLOATS 4
#define TARGET
#include "engine/kernels_body.h"

const tw_kernels *tw_kernels_available(int index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && index-- == 0) {
        return &tw_avx512_kernels;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && index-- == 0) {
        return &tw_avx2_kernels;
    }
#endif
    return index == 0 ? &tw_baseline_kernels : NULL;
}
