// Kernels of one texture call. Each pays for the registers of the drop-in's rare cases, whether or
// not it meets one. 1D and 2D reads pay most, since software may have to serve them.
#include <hip/hip_runtime.h>

#define KERNEL(name, ...)                                                              \
  __global__ void with_##name(hipTextureObject_t texture, float x, float y, int index, \
                              float2 step, float4 step_3d, float4* out) {              \
    out[threadIdx.x] = name<float4>(texture, __VA_ARGS__);                             \
  }

KERNEL(tex1Dfetch, index)
KERNEL(tex2Dgather, x, y, index)
KERNEL(tex1D, x)
KERNEL(tex2D, x, y)
KERNEL(tex2DLod, x, y, step.x)
KERNEL(tex2DGrad, x, y, step, step)
KERNEL(tex3DGrad, x, y, step.x, step_3d, step_3d)
KERNEL(texCubemapLayeredGrad, x, y, step.x, index, step_3d, step_3d)
