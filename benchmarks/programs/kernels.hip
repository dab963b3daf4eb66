// Each workload by each contender. With WORKLOAD and CONTENDER defined, only that one.
#include "by_hand.hpp"

#if !defined(CONTENDER) || defined(WITH_HANDLES)
#include <hipimage/device.hpp>
#endif

namespace programs {

template <class In>
using ValueOf = typename Simple<In>::Value;

// The drop-in on an Instinct GPU, and the texture unit on NVIDIA's.
#if !defined(CONTENDER) || defined(WITH_TEXTURES)
template <class In>
struct Textures {
  PROGRAM_INLINE auto operator()(float x) const { return tex1D<ValueOf<In>>(object, x); }
  PROGRAM_INLINE auto operator()(float x, float y) const {
    return tex2D<ValueOf<In>>(object, x, y);
  }
  PROGRAM_INLINE auto operator()(float x, float y, float z) const {
    return tex3D<ValueOf<In>>(object, x, y, z);
  }
  hipTextureObject_t object;
};
#endif

// A value type and a sampler argument.
#if !defined(CONTENDER) || defined(WITH_HANDLES)
template <class In, class T = ValueOf<In>>
struct Handles {
  template <class... Coordinate>
  PROGRAM_INLINE T operator()(Coordinate... at) const {
    return image.sample(sampler, {at...});
  }
  std::conditional_t<In::kAxes == 1, hipimage::Image1D<T>,
                     std::conditional_t<In::kAxes == 2, hipimage::Image2D<T>, hipimage::Image3D<T>>>
      image;
  hipimage::Sampler sampler;
};
#endif

}  // namespace programs

using namespace programs;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KERNEL(Work, Contender)                                              \
  extern "C" __global__ void Work##_##Contender(                             \
      Contender<Work::First> first, Contender<Work::Second> second,          \
      const Contender<Work::First>* table, float step, float* out) {         \
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;                \
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;                \
    out[y * gridDim.x * blockDim.x + x] =                                    \
        Work::shade(float(x) * step, float(y) * step, first, second, table); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define EXPANDED_KERNEL(Work, Contender) KERNEL(Work, Contender)
#define KERNELS(Work) \
  KERNEL(Work, Textures) KERNEL(Work, Handles) KERNEL(Work, Simple) KERNEL(Work, Tuned)

#if defined(CONTENDER)
EXPANDED_KERNEL(WORKLOAD, CONTENDER)
#else
FOR_EACH_WORKLOAD(KERNELS)
#endif
