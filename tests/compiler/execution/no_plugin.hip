// Built by the stock compiler: software images, samplers and counters then work, without IDs.
#include <cstdio>
#include <hipimage/hipimage.hpp>
#include <numeric>

#include "support/device_array.hpp"

using namespace hipimage;

template <class T, Access A = Access::Read>
using Plain = Image2D<T, A, Layout::Plain>;

__global__ void use_all(Plain<float> ramp,
                        Image2DMS<format::R32Float, Access::Read, Layout::Plain> depth,
                        Plain<unsigned, Access::ReadWrite> total, Counter slots, float* out) {
  constexpr Sampler kLinear({.filter = Filter::Linear, .normalized = false});
  const unsigned slot = slots.increment();
  total.atomic_add({0, 0}, slot);
  if (slot != 0) return;
  out[0] = ramp.sample(kLinear, {1.75F, 0.5F});
  for (int s = 0; s < depth.samples(); ++s) out[1] += depth.load({0, 0}, s);
  out[2] = float(ramp.id() + kLinear.id());
#if defined(__gfx942__)
  out[3] = Image2D<float>().load({0, 0});  // Layout::Native is software there
#endif
}

// This file is also built with -ffast-math.
__global__ void read_exactly(Plain<float> holes, Plain<float> codes, Sampler linear, float* out) {
  const float x = float(threadIdx.x) + 0.5F;
  out[threadIdx.x] = codes.sample(linear, {x, 0.5F});
  if (threadIdx.x < 4) out[256 + threadIdx.x] = holes.sample(linear, {2 * x - 0.5F, 0.5F});
}

int main() try {
  const auto plain = [](Format format, int width, int samples, const auto& texels) {
    Image image({format, width, 1, 0, 0, 1, samples, false, Layout::Plain});
    image.upload(texels);
    return image;
  };
  const Image total = plain(Format::R32Uint, 1, 1, std::vector{0U});
  const testing_support::DeviceArray<unsigned> slots(1);
  const testing_support::DeviceArray<float> out(4);
  use_all<<<1, 5>>>(plain(Format::R32Float, 4, 1, std::vector<float>{0, 10, 20, 30}),
                    plain(Format::R32Float, 1, 4, std::vector<float>{1, 2, 4, 8}), total,
                    Counter(slots.data()), out.data());
  const std::vector<float> read = out.read();
  const unsigned sum = total.download<unsigned>()[0];
  std::printf("%g %g %g %g, %u\n", read[0], read[1], read[2], read[3], sum);

  std::vector<unsigned char> codes(256);
  std::iota(codes.begin(), codes.end(), 0);
  constexpr unsigned kNan = 0x7fc00000, kOne = 0x3f800000;
  const testing_support::DeviceArray<float> exact(260);
  read_exactly<<<1, 256>>>(
      plain(Format::R32Float, 7, 1, std::vector{kOne, kNan, kOne, kNan, kOne, kNan, kOne}),
      plain(Format::R8Unorm, 256, 1, codes),
      Sampler({.filter = Filter::Linear, .normalized = false}), exact.data());
  const std::vector<float> texels = exact.read();
  for (int i = 0; i < 260; ++i) {
    const float expected = i < 256 ? float(i / 255.0) : 1;
    if (__builtin_bit_cast(unsigned, texels[i]) == __builtin_bit_cast(unsigned, expected)) continue;
    std::printf("texel %d is %.9g, not %.9g\n", i, texels[i], expected);
    return 1;
  }
  return read == std::vector<float>{12.5, 15, -2, 0} && sum == 10 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
