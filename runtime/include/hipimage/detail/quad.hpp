// Values from the other lanes of a quad: four lanes that stand for a 2x2 block of pixels.
#pragma once

#include <hipimage/detail/macros.hpp>
#include <hipimage/detail/operations.hpp>

namespace hipimage {
namespace detail {

// The value that lane kLane of this quad holds.
template <int kLane>
HIPIMAGE_DEVICE int from_quad(int value) {
#if defined(__AMDGCN__)
  return __builtin_amdgcn_mov_dpp(value, kLane * 0x55, 15, 15, true);
#elif defined(__NVPTX__)
  constexpr int kWithinFour = 28 << 8 | 31;
  const unsigned quad = 15U << (__nvvm_read_ptx_sreg_laneid() & 28);
  return __nvvm_shfl_sync_idx_i32(quad, value, kLane, kWithinFour);
#else
  return value;  // the host's pass only checks device code
#endif
}

// The same for the first kCount elements. The rest are zero.
template <int kLane, int kCount>
HIPIMAGE_DEVICE op::Float4 from_quad(op::Float4 value) {
  const auto bits = op::Int4(value);
  op::Int4 result = 0;
#pragma unroll
  for (int i = 0; i < kCount; ++i) result[i] = from_quad<kLane>(bits[i]);
  return op::Float4(result);
}

// Whether both of the quad's gradients are zero. They run from lane 0 to lanes 1 and 2.
template <int kCount>
HIPIMAGE_DEVICE bool is_one_point(op::Float4 at) {
  const op::Float4 first = from_quad<0, kCount>(at);
  int moved = 0;
#pragma unroll
  for (int i = 0; i < kCount; ++i) moved |= int(at[i] != first[i]);
  return (from_quad<1>(moved) | from_quad<2>(moved)) == 0;
}

}  // namespace detail
}  // namespace hipimage
