// A program whose own names are hipimage's, in two files. This is the one with the kernel, and
// with -DMAIN the other.
#include <hip/hip_runtime.h>

#include <cstdio>

using namespace std;

struct Image {
  hipArray_t array;
  hipTextureObject_t texture;
};
struct Sampler {};
enum Format { Layout, Access, Filter, Address, Error };
namespace detail {
struct Image2D {};
}  // namespace detail
struct format {};
using Counter = int;
using u32 = short;
using Bits = char;

float read(Image image, Sampler, float x);

#ifndef MAIN

#if !__HIP_NO_IMAGE_SUPPORT
__global__ void fetch(hipTextureObject_t texture, float x, float* out) {
  *out = tex1D<float>(texture, x);
}
#endif

float read(Image image, Sampler, float x) {
  float* out = nullptr;
  if (hipHostMalloc(&out, sizeof *out) != hipSuccess) return 0;
  fetch<<<1, 1>>>(image.texture, x, out);
  return hipDeviceSynchronize() == hipSuccess ? *out : 0;
}

#else

int main() {
  const float texels[] = {1, 3};
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  Image image = {};
  if (::hipMallocArray(&image.array, &channels, 2) != hipSuccess) return 1;
  if (hipMemcpy2DToArrayAsync(image.array, 0, 0, texels, 8, 8, 1, hipMemcpyDefault) != hipSuccess)
    return 1;
  hipResourceDesc resource = {};
  resource.res.array.array = image.array;
  hipTextureDesc desc = {};
  desc.filterMode = hipFilterModeLinear;
  if (hipCreateTextureObject(&image.texture, &resource, &desc, nullptr) != hipSuccess) return 1;
  printf("read %g\n", read(image, {}, 1.25F));
}

#endif
