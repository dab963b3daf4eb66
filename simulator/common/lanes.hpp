// The unit of vector work: one register of 32 lanes. A wave of 64 is two such halves, as on RDNA.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace hipimage::sim {

constexpr int kLanes = 32;

struct alignas(32) Lanes {
  uint32_t lane[kLanes];

  uint32_t& operator[](int i) { return lane[i]; }
  const uint32_t& operator[](int i) const { return lane[i]; }

  void fill(uint32_t value) {
    for (uint32_t& each : lane) each = value;
  }
};

inline constexpr Lanes kZeros{};

// A table rather than a shift, which not every host can vectorise.
inline constexpr Lanes kLaneBit = [] {
  Lanes bits{};
  for (int i = 0; i < kLanes; ++i) bits.lane[i] = 1U << i;
  return bits;
}();

inline bool has_lane(uint32_t mask, int i) { return (mask & kLaneBit[i]) != 0; }
inline uint32_t all_ones_if(bool condition) { return condition ? ~0U : 0; }

inline void copy_lanes(Lanes& __restrict to, const Lanes& from, uint32_t mask) {
  for (int i = 0; i < kLanes; ++i) {
    to[i] ^= (to[i] ^ from[i]) & all_ones_if(has_lane(mask, i));
  }
}

// In pieces as wide as those in which lanes are computed, so that the host forwards each store.
inline void copy_all_lanes(Lanes& to, const Lanes& from) {
  using Piece [[gnu::vector_size(32), gnu::may_alias]] = uint32_t;
  for (int i = 0; i < kLanes; i += 8) {
    *reinterpret_cast<Piece*>(&to[i]) = *reinterpret_cast<const Piece*>(&from[i]);
  }
}

// The set bits of a mask, lowest first: `for (int lane : LanesOf(mask))`.
class LanesOf {
 public:
  explicit LanesOf(uint64_t mask) : mask_(mask) {}
  LanesOf begin() const { return *this; }
  static LanesOf end() { return LanesOf(0); }
  int operator*() const { return __builtin_ctzll(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator!=(const LanesOf& other) const { return mask_ != other.mask_; }

 private:
  uint64_t mask_;
};

// False if the host lacks AVX2 and its companions, or HIPIMAGE_SIM_AVX2=0 asks to do without.
extern const bool kUseAvx2;

// Compiles `Body`, and all that it can inline, a second time for hosts with AVX2.
template <auto Body>
struct Vectorised;

template <class Result, class... Arguments, Result (*Body)(Arguments...)>
struct Vectorised<Body> {
#ifdef __x86_64__
  [[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]]
#endif
  static Result wide(Arguments... arguments) {
    return Body(arguments...);
  }
};

template <auto Body>
auto vectorised() {
  return kUseAvx2 ? &Vectorised<Body>::wide : Body;
}

}  // namespace hipimage::sim
