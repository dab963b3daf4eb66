// The workloads' kernels. This file is built once for each contender:
//   with hipimage's handles and plugin, with and without -DHIPIMAGE_DISABLE_MERGING
//   with -DBARE, by stock compilers, with and without -DFIXED_COUNT
//   with -DBARE and -DBY_HAND
#include "workloads.hpp"

#if defined(BY_HAND)
#include "hand_merged.hpp"
namespace chosen = msaa::by_hand;
#else
namespace chosen = msaa;
#endif

#if defined(BARE)
#include "bare_images.hpp"
template <class T>
using Input = msaa::BareInput<T>;
using Output = msaa::BareOutput;
#else
#include <hipimage/device.hpp>
template <class T>
using Input = hipimage::Image2DMS<T>;
using Output = hipimage::Image2D<float4, hipimage::Access::Write>;
#endif

namespace {

using msaa::kTileHeight;
using msaa::kTileWidth;

struct Frame {
  Input<float4> color;
  Input<float> depth;
  Input<unsigned> ids;
};

template <template <int> class Workload>
constexpr bool kReducesTiles = false;
template <>
constexpr bool kReducesTiles<chosen::DepthReduction> = true;

__device__ __forceinline__ void store_range_of_tile(const Output& out, float4 own) {
  __shared__ float nearest[kTileWidth * kTileHeight], farthest[kTileWidth * kTileHeight];
  unsigned thread = threadIdx.y * kTileWidth + threadIdx.x;
  nearest[thread] = own.x;
  farthest[thread] = own.y;
  for (unsigned half = kTileWidth * kTileHeight / 2; half > 0; half /= 2) {
    __syncthreads();
    if (thread >= half) continue;
    nearest[thread] = fminf(nearest[thread], nearest[thread + half]);
    farthest[thread] = fmaxf(farthest[thread], farthest[thread + half]);
  }
  if (thread == 0) out.store(int2(blockIdx.x, blockIdx.y), {nearest[0], farthest[0], 0, 1});
}

template <template <int> class Workload, int kSamples>
__device__ __forceinline__ void run(Frame frame, const Output& out, msaa::Parameters parameters) {
#if defined(FIXED_COUNT)
  // As if the count were a template argument.
  frame.color.words.samples = frame.depth.words.samples = frame.ids.words.samples = kSamples;
#endif
  int2 at(blockIdx.x * kTileWidth + threadIdx.x, blockIdx.y * kTileHeight + threadIdx.y);
  bool inside = at.x < frame.depth.width() && at.y < frame.depth.height();
  if (kReducesTiles<Workload>) {
    store_range_of_tile(
        out, inside ? Workload<kSamples>::pixel(frame, at, parameters) : float4(1, 0, 0, 1));
  } else if (inside) {
    out.store(at, Workload<kSamples>::pixel(frame, at, parameters));
  }
}

}  // namespace

#define KERNEL(Workload, samples)                                                               \
  extern "C" __global__ __launch_bounds__(kTileWidth* kTileHeight) void Workload##samples(      \
      Input<float4> color, Input<float> depth, Input<unsigned> ids, Output out, float diameter, \
      unsigned* pixels) {                                                                       \
    run<chosen::Workload, samples>({color, depth, ids}, out, {diameter, pixels});               \
  }
#define KERNELS(Workload) KERNEL(Workload, 2) KERNEL(Workload, 4) KERNEL(Workload, 8)
MSAA_WORKLOADS(KERNELS)
