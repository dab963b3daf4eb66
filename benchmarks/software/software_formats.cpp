// What a bilinear read of a three-channel or a compressed image costs in software.
#include <cmath>

#include "counting.hpp"
#include "support/device_array.hpp"

namespace formats {
namespace {

using namespace hipimage;

constexpr int kSize = 16;
constexpr float kStep = 0.875F;  // a multiple of the weights' 256ths, so that all readers agree
constexpr double kMostOverFourChannels = 1.3;

Image noise(Format format, Layout layout) {
  return counting::noise({format, kSize, kSize, 0, 0, 1, 1, false, layout},
                         [](unsigned bits) { return bits; });
}

counting::Counts read(const std::string& kind, const ImageView& source, const Image& out) {
  return counting::count(
      kind + "_" + format_info(source.format()).name, out, kSize, [&](Bindings& bindings) {
        bindings.read_image(0, source).write_image(0, out).value(2, kStep);
        if (kind == "any")
          bindings.sampler(0, Sampler({Filter::Linear, Filter::Nearest, {}, false}));
      });
}

void require_same(const std::vector<float>& ours, const std::vector<float>& theirs,
                  float tolerance) {
  for (size_t i = 0; i < ours.size(); ++i) {
    if (!(std::fabs(ours[i] - theirs[i]) <= tolerance * std::fmax(1.0F, std::fabs(theirs[i]))))
      throw std::runtime_error("the two readers give other texels");
  }
}

void three_channels(benchmark::State& state, const std::string& kind) {
  const Image three = noise(Format::Rgb8Unorm, Layout::Plain),
              four = noise(Format::Rgba8Unorm, Layout::Plain);
  const Image out({Format::Rgba32Float, kSize, kSize});
  convert(four, three);
  for (auto _ : state) {
    const counting::Counts of_three = read(kind, three, out);
    const std::vector<float> texels = out.download<float>();
    const counting::Counts of_four = read(kind, four, out);
    require_same(texels, out.download<float>(), 0);
    counting::compare(state, {"Rgb8Unorm", of_three}, {"Rgba8Unorm", of_four},
                      kMostOverFourChannels);
  }
}

void compressed(benchmark::State& state, Format format) {
  const Image image = noise(format, Layout::Native), out({Format::Rgba32Float, kSize, kSize});
  const testing_support::DeviceArray<char> blocks(image.download<char>());
  for (auto _ : state) {
    state.counters["value_type"] = read("any", image, out).instructions;
    const counting::Counts decoded = read("exact", image, out);
    const std::vector<float> texels = out.download<float>();
    const counting::Counts at_read = counting::count(
        std::string("at_read_") + format_info(format).name, out, kSize, [&](Bindings& bindings) {
          bindings.buffer(0, blocks.data()).write_image(0, out).value(2, kStep).value(3, kSize / 4);
        });
    require_same(texels, out.download<float>(), 1 / 500.0F);
    counting::compare(state, {"exact", decoded}, {"decoding_at_the_read", at_read}, 1);
    state.counters["bytes_a_texel"] = double(image.size_bytes()) / (kSize * kSize);
  }
}

}  // namespace
}  // namespace formats

const char counting::kCodeFile[] = CODE_FILE;

void counting::register_benchmarks() {
  using hipimage::Format;
  for (const std::string kind : {"exact", "any"}) {
    benchmark::RegisterBenchmark(("three_channels/" + kind).c_str(), formats::three_channels, kind)
        ->Iterations(1);
  }
  for (const Format format :
       {Format::Bc1Unorm, Format::Bc2Unorm, Format::Bc3Unorm, Format::Bc4Unorm, Format::Bc5Unorm,
        Format::Bc6hUfloat, Format::Bc7Unorm}) {
    benchmark::RegisterBenchmark(format_info(format).name, formats::compressed, format)
        ->Iterations(1);
  }
}
