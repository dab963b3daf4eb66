#include "kernels.hpp"

using namespace hipimage;

namespace samples {
namespace {

struct Average {
  using Value = float4;

  template <int kSamples>
  static __device__ __forceinline__ float4 of(const Image2DMS<float4>& color, int2 at) {
    // Each is scaled first, since the sum of large values would overflow.
    constexpr float kWeight = 1.0F / kSamples;
    float4 mean = color.load(at, 0) * kWeight;
    for (int s = 1; s < kSamples; ++s) mean += color.load(at, s) * kWeight;
    return mean;
  }
};

struct Nearest {
  using Value = float;

  template <int kSamples>
  static __device__ __forceinline__ float of(const Image2DMS<float>& depth, int2 at) {
    float z = depth.load(at, 0);
    for (int s = 1; s < kSamples; ++s) z = fminf(z, depth.load(at, s));
    return z;
  }
};

template <class Rule>
using Input = Image2DMS<typename Rule::Value>;
template <class Rule>
using Output = Image2D<typename Rule::Value, Access::Write>;

template <class Rule, int kSamples>
__device__ __forceinline__ void resolve_pixel(const Input<Rule>& in, const Output<Rule>& out) {
  int2 at(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
  if (at.x >= out.width() || at.y >= out.height()) return;
  out.store(at, Rule::template of<kSamples>(in, at));
}

template <class Rule, int kSamples>
__global__ void merged(Input<Rule> in, Output<Rule> out) {
  resolve_pixel<Rule, kSamples>(in, out);
}

template <class Rule, int kSamples>
__global__ HIPIMAGE_NO_MERGE void unmerged(Input<Rule> in, Output<Rule> out) {
  resolve_pixel<Rule, kSamples>(in, out);
}

template <class Rule, int kSamples>
void launch_with(const ImageView& in, const ImageView& out, Merging merging) {
  dim3 block(kLanesPerWave, 8);
  dim3 grid((out.width() + block.x - 1) / block.x, (out.height() + block.y - 1) / block.y);
  if (merging == Merging::On) {
    merged<Rule, kSamples><<<grid, block>>>(in, out);
  } else {
    unmerged<Rule, kSamples><<<grid, block>>>(in, out);
  }
  if (hipError_t status = hipGetLastError(); status != hipSuccess) {
    throw std::runtime_error(std::string("the launch failed: ") + hipGetErrorName(status));
  }
}

template <class Rule>
void launch(const ImageView& in, const ImageView& out, Merging merging) {
  if (in.samples() == 2) return launch_with<Rule, 2>(in, out, merging);
  if (in.samples() == 4) return launch_with<Rule, 4>(in, out, merging);
  launch_with<Rule, 8>(in, out, merging);
}

}  // namespace

void resolve_color(const ImageView& samples, const ImageView& out, Merging merging) {
  launch<Average>(samples, out, merging);
}

void resolve_depth(const ImageView& samples, const ImageView& out, Merging merging) {
  launch<Nearest>(samples, out, merging);
}

}  // namespace samples
