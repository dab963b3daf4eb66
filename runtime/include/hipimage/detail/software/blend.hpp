// Combines texels: by their weights, or by a sampler's Min or Max.
#pragma once

#include <hipimage/detail/software/math.hpp>
#include <hipimage/sampler.hpp>

namespace hipimage {
namespace detail {
namespace software {

// Where `weight` is zero, a and b are the same texel. Both forms then give it back exactly. The
// second does so for an infinity too, since it multiplies nothing by zero.
template <bool kMayBeInfinite, class Value>
HIPIMAGE_SOFTWARE Value interpolate(Value a, Value b, float weight) {
  HIPIMAGE_IN_THIS_ORDER
  if (!kMayBeInfinite) return multiply_add(b - a, Value(weight), a);
  constexpr float kNegligible = 1e-18F;
  const Float2 weights = multiply_add(Float2(weight), Float2{-1, 1}, Float2{1, kNegligible});
  return multiply_add(b, Value(weights.y), a * weights.x);
}

template <abi::Scalar kScalar>
HIPIMAGE_SOFTWARE Float4 extreme(Reduction which, Float4 a, Float4 b) {
  const auto choose = [&](auto p, auto q) HIPIMAGE_INLINED {
    return Float4(which == Reduction::Min ? __builtin_elementwise_min(p, q)
                                          : __builtin_elementwise_max(p, q));
  };
  if (kScalar == abi::Scalar::Uint) return choose(Bits(a), Bits(b));
  if (kScalar == abi::Scalar::Int) return choose(Int4(a), Int4(b));
  const auto choose_float = [&](float p, float q) HIPIMAGE_INLINED {
    return which == Reduction::Min ? __builtin_fminf(p, q) : __builtin_fmaxf(p, q);
  };
  return {choose_float(a.x, b.x), choose_float(a.y, b.y), choose_float(a.z, b.z),
          choose_float(a.w, b.w)};
}

}  // namespace software
}  // namespace detail
}  // namespace hipimage
