#include "engine/kernels.h"

#ifdef __x86_64__
#define KERNELS tw_avx512_kernels
#define NAME "avx512"
#define FLOATS 16
#define TARGET __attribute__((target("avx512f,avx2,fma,prfchw")))
#include "engine/kernels_body.h"
#endif
