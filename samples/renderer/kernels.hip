#include <hip/hip_runtime.h>

#include "shading.hpp"

// The materials, and then the fog.
__constant__ hipTextureObject_t texture_table[kMaterials + 1];

struct Textures {
  __device__ Colour material(int slot, float u, float v) const {
    const float4 texel = tex2D<float4>(texture_table[slot], u, v);
    return {texel.x, texel.y, texel.z};
  }
  __device__ float fog(float x, float y, float z) const {
    return tex3D<float>(texture_table[kMaterials], x, y, z);
  }
};

extern "C" __global__ void render(Colour* picture) {
  picture[blockIdx.x * kSize + threadIdx.x] = shade(Textures(), int(threadIdx.x), int(blockIdx.x));
}
