// A box resolve, through handles and tuned by hand. All must give the same bits.
#include "counting.hpp"
#include "resolve_frames.hpp"

namespace resolve {
namespace {

using namespace hipimage;
using counting::Counts;

constexpr int kWidth = 64, kHeight = 32;
constexpr int kWidestLoad = 16;  // bytes

template <class T>
void compare(benchmark::State& state, const std::string& name, Format format, int samples) {
  // No word is a NaN as a float or as two halves.
  const Image source = counting::noise(
      {.format = format, .width = kWidth, .height = kHeight, .samples = samples},
      [&](unsigned bits) { return format == Format::Rgba8Unorm ? bits : bits & 0x3fff3fff; });
  const Image out({.format = format, .width = kWidth, .height = kHeight});
  const auto from = Image2DMS<T>(source).detail_words();
  const auto to = Image2D<T>(out).detail_words();
  const Frames frames{from.address, to.address, from.row_pitch, to.row_pitch, kWidth,
                      kHeight,      kWidth,     kHeight,        from.samples};

  for (auto _ : state) {
    const Counts ours = counting::count("handles_" + name, out, kTile, [&](Bindings& bindings) {
      bindings.read_image(0, source).write_image(0, out);
    });
    const std::vector<unsigned> texels = out.download<unsigned>();
    const auto by_hand = [&](const std::string& way) {
      const Counts counts = counting::count(way + name, out, kTile,
                                            [&](Bindings& bindings) { bindings.value(0, frames); });
      if (out.download<unsigned>() != texels) {
        throw std::runtime_error(way + name + " gives other bits than handles");
      }
      return counts;
    };
    counting::compare(state, {"handles", ours}, {"by_hand", by_hand("by_hand_")});
    state.counters["one_size"] = by_hand("one_size_").instructions;
    state.counters["loads"] = ours.loads;
    const int fewest_loads = std::max(1, samples * format_info(format).bytes / kWidestLoad);
    if (ours.loads != fewest_loads) counting::fall_behind(state);
  }
}

template <class T>
void add_all(Format format) {
  const auto add = [&](const std::string& count, int samples) {
    const std::string name = format_info(format).name + ("_" + count);
    benchmark::RegisterBenchmark((name + "/" + std::to_string(samples)).c_str(), compare<T>, name,
                                 format, samples)
        ->Iterations(1);
  };
  add("fixed", 4);
  for (const int samples : {2, 4, 8}) add("any", samples);
}

}  // namespace
}  // namespace resolve

const char counting::kCodeFile[] = CODE_FILE;

void counting::register_benchmarks() {
  using hipimage::Format;
  resolve::add_all<float>(Format::R32Float);
  resolve::add_all<float4>(Format::Rgba8Unorm);
  resolve::add_all<float4>(Format::Rgba16Float);
}
