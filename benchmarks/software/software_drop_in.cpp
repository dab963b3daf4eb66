// Stock texture code through the drop-in, beside the same reads through a handle. Both must agree.
#include <hipimage/drop_in.hpp>

#include "counting.hpp"
#include "simulation.hpp"

namespace drop_in {
namespace {

using namespace hipimage;

constexpr int kSize = 16;
constexpr float kStep = 1 / 64.0F;
// An object that is not read need not be valid, so each step then loads it and tests its format.
constexpr double kMostUnderCondition = 1.4;

struct Work {
  std::string name;
  int depth = 0;
  double most = counting::kMostOverPeer;
};

hipTextureObject_t texture_of(const ImageDesc& desc, hipTextureAddressMode address) {
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  samples::check(hipMalloc3DArray(&resource.res.array.array, &channels,
                                  make_hipExtent(desc.width, desc.height, desc.depth), 0));
  hipTextureDesc reading = {};
  reading.normalizedCoords = 1;
  reading.filterMode = hipFilterModeLinear;
  std::fill_n(reading.addressMode, 3, address);
  hipTextureObject_t texture = {};
  samples::check(hipCreateTextureObject(&texture, &resource, &reading, nullptr));
  copy(counting::noise(desc, [](unsigned bits) { return bits >> 9 | 0x3f000000; }),
       view_of(texture));
  return texture;
}

void compare(benchmark::State& state, const Work& work, hipTextureAddressMode address) {
  hipTextureObject_t texture = texture_of({Format::R32Float, kSize, kSize, work.depth}, address);
  const Image out({Format::R32Float, kSize, kSize});
  for (auto _ : state) {
    const auto ours = counting::count("drop_in_" + work.name, out, kSize, [&](Bindings& bindings) {
      bindings.value(0, texture).value(1, kStep).write_image(0, out);
    });
    const std::vector<float> texels = out.download<float>();
    const auto handle = counting::count("handle_" + work.name, out, kSize, [&](Bindings& bindings) {
      bindings.read_image(0, view_of(texture)).sampler(0, sampler_of(texture));
      bindings.value(2, kStep).write_image(0, out);
    });
    if (texels != out.download<float>())
      throw std::runtime_error(work.name + " gives other texels");
    counting::compare(state, {"drop_in", ours}, {"handle", handle}, work.most);
  }
}

}  // namespace
}  // namespace drop_in

const char counting::kCodeFile[] = CODE_FILE;

void counting::register_benchmarks() {
  const std::pair<const char*, hipTextureAddressMode> modes[] = {{"clamp", hipAddressModeClamp},
                                                                 {"wrap", hipAddressModeWrap},
                                                                 {"border", hipAddressModeBorder},
                                                                 {"mirror", hipAddressModeMirror}};
  const drop_in::Work works[] = {{"one_read"},
                                 {"box_3x3"},
                                 {"ray", drop_in::kSize},
                                 {"clipped_ray", drop_in::kSize, drop_in::kMostUnderCondition}};
  for (const drop_in::Work& work : works) {
    for (const auto& [name, mode] : modes) {
      benchmark::RegisterBenchmark((work.name + "/" + name).c_str(), drop_in::compare, work, mode)
          ->Iterations(1);
    }
  }
}
