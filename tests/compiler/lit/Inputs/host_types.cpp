#include <cstdio>
#include <hipimage/device.hpp>
#include <type_traits>

using namespace hipimage;

static_assert(std::is_trivially_copyable_v<ImageCubeArray<format::Rgba8Srgb, Access::Write>>);
static_assert(std::is_same_v<Image2D<format::Rg16Sint>::Value, int2>);
static_assert(Sampler({.filter = Filter::Linear}).desc().filter == Filter::Linear);

int main() {
  const Image2DMS<float> null;
  std::printf("%zu %zu %d %d\n", sizeof null, sizeof(Sampler), null.width(), null.id());
  try {
    const Sampler backwards({.min_lod = 2, .max_lod = 1});
  } catch (const Error& error) {
    std::puts(error.what());
  }
}
