// Bilinear and trilinear filtering, through handles and tuned by hand. All must agree.
#include <cstdlib>

#include "counting.hpp"
#include "filtering.hpp"

namespace filtering {
namespace {

using namespace hipimage;
using counting::Counts;
using testing_support::DeviceArray;

constexpr int kSize = 32, kTile = 16;

uint64_t address_of(const ImageView& image) {
  return image
      .detail_words(detail::abi::ResourceType{
          detail::abi::Kind::ReadImage, image.detail_view().shape, {}, {}, 0, 0})
      .address;
}

Surface surface_of(const ImageView& image) {
  const Pitch pitch = image.detail_view().surface.pitch;
  return {reinterpret_cast<char*>(address_of(image)),
          image.width(),
          image.height(),
          image.depth(),
          unsigned(pitch.row),
          pitch.slice};
}

// As a float, or as two halves, a word is from 0.5 to 1.
Image noise(const ImageDesc& desc) {
  return counting::noise(desc, [&](unsigned bits) {
    return desc.format == Format::Rgba8Unorm ? bits
           : desc.format == Format::R32Float ? bits >> 9 | 0x3f000000
                                             : (bits & 0x03ff03ff) | 0x38003800;
  });
}

// They round in different places, so the last bits of a stored channel may differ.
template <class Channel>
bool agree(const ImageView& one, const ImageView& other, int most_difference) {
  const std::vector<Channel> ours = one.download<Channel>(), theirs = other.download<Channel>();
  return std::equal(ours.begin(), ours.end(), theirs.begin(),
                    [&](int64_t a, int64_t b) { return std::abs(a - b) <= most_difference; });
}

void compare(benchmark::State& state, const std::string& kind, Format format) {
  const std::string name = kind + "_" + format_info(format).name;
  const bool has_levels = kind == "levels";
  const Image source = noise({format, 24, 20, kind == "volume" ? 6 : 0, 0, has_levels ? 5 : 1});
  const float third = has_levels ? 0.11F : 0.033F;
  const Warp warp = {{0.031F, 0.007F, third}, {-0.009F, 0.029F, 0.002F}, {0.1F, -0.05F, -0.1F}};
  std::vector<size_t> offsets(source.levels());
  for (int level = 0; level < source.levels(); ++level) {
    offsets[level] = address_of(source.level(level)) - address_of(source);
  }
  const DeviceArray<size_t> level_offsets(offsets);
  const Pyramid pyramid = {surface_of(source), source.levels() - 1, level_offsets.data()};
  const Image out({format, kSize, kSize}), expected({format, kSize, kSize});

  for (auto _ : state) {
    const Counts ours = counting::count("handles_" + name, out, kTile, [&](Bindings& bindings) {
      bindings.read_image(0, source).write_image(0, out).value(2, warp);
    });
    const auto by_hand = [&](const std::string& way) {
      const Counts counts = counting::count(way + name, expected, kTile, [&](Bindings& bindings) {
        bindings.value(0, pyramid).value(1, surface_of(expected)).value(2, warp);
      });
      const bool same = format == Format::Rgba8Unorm ? agree<uint8_t>(out, expected, 1)
                        : format == Format::R32Float ? agree<uint32_t>(out, expected, 3)
                                                     : agree<uint16_t>(out, expected, 1);
      if (!same) throw std::runtime_error(way + name + " gives other texels than handles");
      return counts;
    };
    const Sampler linear({.filter = Filter::Linear, .mip_filter = Filter::Linear});
    state.counters["value_type"] =
        counting::count("any_" + name, expected, kTile, [&](Bindings& bindings) {
          bindings.read_image(0, source).write_image(0, expected).value(2, warp).sampler(0, linear);
        }).instructions;
    counting::compare(state, {"handles", ours}, {"by_hand", by_hand("by_hand_")});
    state.counters["finite"] = by_hand("finite_").instructions;
  }
}

}  // namespace
}  // namespace filtering

const char counting::kCodeFile[] = CODE_FILE;

void counting::register_benchmarks() {
  using hipimage::Format;
  for (const std::string kind : {"bilinear", "levels", "volume"}) {
    for (Format format : {Format::R32Float, Format::Rgba8Unorm, Format::Rgba16Float}) {
      const std::string name = kind + "/" + hipimage::format_info(format).name;
      benchmark::RegisterBenchmark(name.c_str(), filtering::compare, kind, format)->Iterations(1);
    }
  }
}
