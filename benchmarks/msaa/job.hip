#include "job.hpp"

#include <map>

#include "workloads.hpp"

namespace msaa {
namespace {

using namespace hipimage;

using Reference = float4 (*)(const Frame&, int2, Parameters);

Reference reference_of(const std::string& kernel) {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it names a template
#define REFERENCE(Workload, samples) {#Workload #samples, &Workload<samples>::pixel<Frame>},
#define REFERENCES(Workload) REFERENCE(Workload, 2) REFERENCE(Workload, 4) REFERENCE(Workload, 8)
  static const std::map<std::string, Reference> references = {MSAA_WORKLOADS(REFERENCES)};
  return references.at(kernel);
}

bool reduces_tiles(const Workload& workload) { return workload.kernel == "DepthReduction"; }

dim3 tiles_of(const Frame& frame) {
  return dim3((frame.depth.width() + kTileWidth - 1) / kTileWidth,
              (frame.depth.height() + kTileHeight - 1) / kTileHeight);
}

ImageDesc output_of(const Workload& workload, const Frame& frame) {
  if (reduces_tiles(workload))
    return {workload.output, int(tiles_of(frame).x), int(tiles_of(frame).y)};
  return {workload.output, frame.depth.width(), frame.depth.height()};
}

// Channel c of an output's raw texel. Half floats here are normal and positive.
float channel_of(const unsigned char* texel, const FormatInfo& info, int c) {
  if (info.bits[0] == 8) return float(texel[c]) / 255;
  if (info.bits[0] == 16) {
    unsigned bits = texel[2 * c] | texel[2 * c + 1] << 8;
    return std::ldexp(1 + float(bits & 1023) / 1024, int(bits >> 10) - 15);
  }
  float value;
  std::memcpy(&value, texel + 4 * c, sizeof value);
  return value;
}

}  // namespace

const std::vector<Workload>& workloads() {
  constexpr Format kColor = Format::Rgba16Float;
  static const std::vector<Workload> all = {
      {"box resolve", "Box", kColor, 0, 8, 0},
      {"tone-mapped resolve", "ToneMapped", kColor, 0, 8, 0},
      {"depth min/max", "DepthMinMax", Format::Rg32Float, 0, 4, 0},
      {"depth reduction", "DepthReduction", Format::Rg32Float, 0, 4, 0},
      {"shadow moments", "ShadowMoments", Format::Rgba32Float, 0, 4, 0},
      {"wide filter, 1 pixel", "WideFilter", kColor, 1, 8, 0},
      {"wide filter, 2 pixels", "WideFilter", kColor, 2, 8, 0},
      {"wide filter, 3 pixels", "WideFilter", kColor, 3, 8, 0},
      {"wide filter, 6 pixels", "WideFilter", kColor, 6, 8, 0},
      {"edge classification", "EdgeClassification", Format::R8Unorm, 0, 8, 0},
      {"visibility buffer", "VisibilityBuffer", Format::R32Float, 0, 4, 4},
      {"representative sample", "RepresentativeSample", kColor, 0, 4, 8},
      {"sample of each lane", "SampleOfLane", kColor, 0, 0, 8}};
  return all;
}

Job::Job(const Workload& workload, const Frame& frame)
    : workload_(workload),
      frame_(frame),
      out_(output_of(workload, frame)),
      pixels_(frame.ids.texels.size()),
      expected_(size_t(out_.width()) * out_.height(), float4(1, 0, 0, 1)),
      expected_pixels_(frame.ids.texels.size()) {
  Reference reference = reference_of(workload.kernel + std::to_string(frame.depth.samples()));
  int width = out_.width();
  for (int y = 0; y < frame.depth.height(); ++y) {
    for (int x = 0; x < frame.depth.width(); ++x) {
      float4 value = reference(frame, {x, y}, {workload.diameter, expected_pixels_.data()});
      if (reduces_tiles(workload)) {
        float4& range = expected_[y / kTileHeight * width + x / kTileWidth];
        range = {std::fmin(range.x, value.x), std::fmax(range.y, value.y), 0, 1};
      } else {
        expected_[size_t(y) * width + x] = value;
      }
    }
  }
}

// By position and as bytes, since the stock compilers' kernels have no binding table.
Bindings Job::bind(const Kernel& kernel) const {
  Image2DMS<float4> color = frame_.color_image;
  Image2DMS<float> depth = frame_.depth_image;
  Image2DMS<unsigned> ids = frame_.ids_image;
  Image2D<float4, Access::Write> out = out_;
  Bindings bindings(kernel);
  return bindings.value(0, color)
      .value(1, depth)
      .value(2, ids)
      .value(3, out)
      .value(4, workload_.diameter)
      .value(5, pixels_.data());
}

void Job::launch(const Kernel& kernel, const Bindings& bindings) const {
  kernel.launch(tiles_of(frame_), dim3(kTileWidth, kTileHeight), bindings);
}

void Job::check(const Kernel& kernel) const {
  clear(out_, {0.5, 0.5, 0.5, 0.5});
  testing_support::check(hipMemset(pixels_.data(), 0, pixels_.bytes()));
  launch(kernel, bind(kernel));
  std::vector<unsigned char> texels = out_.download<unsigned char>();
  FormatInfo info = format_info(workload_.output);
  float tolerance = info.bits[0] == 16 ? 1e-3F : 1e-5F;
  bool right = pixels_.read() == expected_pixels_;
  for (size_t i = 0; i < expected_.size() && right; ++i) {
    const float wanted[] = {expected_[i].x, expected_[i].y, expected_[i].z, expected_[i].w};
    for (int c = 0; c < info.channels; ++c) {
      right &= std::fabs(channel_of(&texels[i * info.bytes], info, c) - wanted[c]) <=
               tolerance * std::fabs(wanted[c]);
    }
  }
  if (!right)
    throw std::runtime_error(workload_.title + ": " + kernel.name() + " gives a wrong result");
}

double Job::bytes_moved() const {
  double pixels = double(frame_.depth.width()) * frame_.depth.height();
  return pixels *
             (workload_.bytes_per_sample * frame_.depth.samples() + workload_.bytes_per_pixel) +
         double(out_.texel_bytes());
}

}  // namespace msaa
