// What a linear read costs away from its best case: a clamped read in a loop.
#include <hipimage/drop_in.hpp>

#include "counting.hpp"
#include "simulation.hpp"

namespace cliffs {
namespace {

using namespace hipimage;

constexpr int kSize = 16, kSteps = 16;

struct Shape {
  std::string name;
  hipExtent extent;
  unsigned flags = 0;
};

struct Texels {
  std::string name, type;
  hipChannelFormatDesc channels;
};

class Textures {
 public:
  Textures(const Shape& shape, const Texels& texels) : texels_(texels) {
    resource_.resType = hipResourceTypeArray;
    samples::check(
        hipMalloc3DArray(&resource_.res.array.array, &texels.channels, shape.extent, shape.flags));
  }

  hipTextureObject_t make(hipTextureAddressMode address, float border = 0) const {
    hipTextureDesc desc = {};
    desc.normalizedCoords = 1;
    desc.filterMode = hipFilterModeLinear;
    if (texels_.channels.f != hipChannelFormatKindFloat) desc.readMode = hipReadModeNormalizedFloat;
    std::fill_n(desc.addressMode, 3, address);
    std::fill_n(desc.borderColor, 4, border);
    hipTextureObject_t texture = {};
    samples::check(hipCreateTextureObject(&texture, &resource_, &desc, nullptr));
    return texture;
  }

 private:
  Texels texels_;
  hipResourceDesc resource_ = {};
};

void compare(benchmark::State& state, const Shape& shape, const Texels& texels) {
  const Textures textures(shape, texels);
  const Image out({Format::R32Float, kSize, kSize});
  const auto executed = [&](const std::string& place, hipTextureObject_t texture, int steps) {
    const testing_support::DeviceArray<uintptr_t> each(std::vector(kSize, uintptr_t(texture)));
    const std::string kernel = place + "_" + texels.type + "_" + shape.name;
    const counting::Counts counts = counting::count(kernel, out, kSize, [&](Bindings& bindings) {
      bindings.value(0, texture).buffer(1, each.data()).value(2, steps).write_image(0, out);
    });
    return counts.instructions - counts.scalar_loads;  // which load the object
  };
  const auto in_loop = [&](const std::string& place, hipTextureObject_t texture) {
    return (executed(place, texture, 2 * kSteps) - executed(place, texture, kSteps)) / kSteps;
  };
  hipTextureObject_t clamped = textures.make(hipAddressModeClamp);
  for (auto _ : state) {
    const double best = state.counters["clamp"] = in_loop("loop", clamped);
    const auto report = [&](const char* name, double cost) { state.counters[name] = cost / best; };
    report("wrap", in_loop("loop", textures.make(hipAddressModeWrap)));
    report("mirror", in_loop("loop", textures.make(hipAddressModeMirror)));
    report("border", in_loop("loop", textures.make(hipAddressModeBorder, 0.25F)));
    report("guarded", in_loop("guarded", clamped));
    report("per_lane", in_loop("per_lane", clamped));
    report("single", executed("single", clamped, 1) - executed("single", clamped, 0));
  }
}

}  // namespace
}  // namespace cliffs

const char counting::kCodeFile[] = CODE_FILE;

void counting::register_benchmarks() {
  using cliffs::kSize;
  const cliffs::Shape shapes[] = {{"1d", {kSize, 0, 0}},
                                  {"2d", {kSize, kSize, 0}},
                                  {"layers", {kSize, kSize, 2}, hipArrayLayered},
                                  {"3d", {kSize, kSize, kSize}}};
  constexpr hipChannelFormatKind kFloat = hipChannelFormatKindFloat;
  constexpr hipChannelFormatKind kUnorm = hipChannelFormatKindUnsigned;
  constexpr hipChannelFormatKind kSnorm = hipChannelFormatKindSigned;
  const cliffs::Texels formats[] = {{"R32Float", "float", {32, 0, 0, 0, kFloat}},
                                    {"R16Float", "float", {16, 0, 0, 0, kFloat}},
                                    {"R8Unorm", "float", {8, 0, 0, 0, kUnorm}},
                                    {"R16Unorm", "float", {16, 0, 0, 0, kUnorm}},
                                    {"Rg32Float", "float2", {32, 32, 0, 0, kFloat}},
                                    {"Rg16Float", "float2", {16, 16, 0, 0, kFloat}},
                                    {"Rg8Unorm", "float2", {8, 8, 0, 0, kUnorm}},
                                    {"Rgba8Unorm", "float4", {8, 8, 8, 8, kUnorm}},
                                    {"Rgba16Float", "float4", {16, 16, 16, 16, kFloat}},
                                    {"Rgba32Float", "float4", {32, 32, 32, 32, kFloat}},
                                    {"R16Snorm", "float", {16, 0, 0, 0, kSnorm}},
                                    {"Rgba16Unorm", "float4", {16, 16, 16, 16, kUnorm}},
                                    {"R8Snorm", "float", {8, 0, 0, 0, kSnorm}},
                                    {"Rgba8Snorm", "float4", {8, 8, 8, 8, kSnorm}}};
  for (const cliffs::Texels& texels : formats) {
    for (const cliffs::Shape& shape : shapes) {
      const std::string name = texels.name + "/" + shape.name;
      benchmark::RegisterBenchmark(name.c_str(), cliffs::compare, shape, texels)->Iterations(1);
    }
  }
}
