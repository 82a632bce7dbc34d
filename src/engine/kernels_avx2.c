#include "engine/kernels.h"

#ifdef __x86_64__
#define KERNELS tw_avx2_kernels
#define NAME "avx2"
#define FLOATS 8
#define TARGET __attribute__((target("avx2,fma,prfchw")))
#include "engine/kernels_body.h"
#endif
