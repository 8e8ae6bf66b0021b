// Instantiates the kernels with 4 lanes. Compiled with -mavx2 -mfma on x86-64.
#include "engine/batch/kernels.h"

#ifdef __x86_64__
#define TREB_LANES 4
#include "engine/batch/kernels/kernel_table.h"

DEFINE_KERNELS(avx2);
#endif
