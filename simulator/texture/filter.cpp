#include "texture/filter.hpp"

#include <cmath>

#include "common/fault.hpp"
#include "texture/footprint.hpp"
#include "texture/level_of_detail.hpp"
#include "texture/texel_access.hpp"

namespace hipimage::sim {
namespace {

using Footprints = std::array<Footprint, kLanes>;

// For each bc_swizzle, the channel in memory that stands for the border's alpha.
constexpr int kBorderAlphaChannel[] = {3, 1, 0, 0, 3, 2};

// Reads one texel of each lane's footprint, in the channels as they lie in memory.
class TexelFetcher {
 public:
  TexelFetcher(const Image& image, const Sampler& sampler, const SampleRequest& request,
               uint32_t stored_channels)
      : image_(image),
        format_(*image.view.format),
        sampler_(sampler),
        request_(request),
        channels_(stored_channels) {
    if (request.reference && format_.is_integer()) {
      fail("depth comparison cannot use the integer format %s", format_.name.c_str());
    }
  }

  void fetch(const Footprints& footprints, int corner, const Lanes& levels, uint32_t lanes,
             Texels& values) const {
    Lanes at[3] = {};
    for (const int lane : LanesOf(lanes)) {
      for (int axis = 0; axis < 3; ++axis) at[axis][lane] = footprints[lane].texels[corner][axis];
    }
    TexelPlaces places;
    locate_texels(image_, {&at[0], &at[1], &at[2], &kZeros, &levels}, lanes, places);
    Texels raw;
    read_texels(image_, places, raw);
    for (const int channel : LanesOf(channels_)) {
      const int read = request_.reference ? 0 : channel;
      format_.decode_channel(raw, read, values[channel]);
      for (const int lane : LanesOf(lanes & ~places.found)) values[channel][lane] = border(read);
      if (request_.reference) compare(lanes, values[channel]);
    }
  }

 private:
  uint32_t border(int channel) const {
    const bool is_alpha = channel == kBorderAlphaChannel[image_.border_swizzle];
    const bool lit = sampler_.border == BorderColour::White ||
                     (sampler_.border == BorderColour::Black && is_alpha);
    return lit ? format_.one() : 0;
  }

  void compare(uint32_t lanes, Lanes& values) const {
    for (const int lane : LanesOf(lanes)) {
      float reference = as_float((*request_.reference)[lane]);
      if (format_.numeric == Numeric::Unorm) reference = saturate(reference);
      values[lane] = as_bits(sampler_.passes_comparison(reference, as_float(values[lane])) ? 1 : 0);
    }
  }

  const Image& image_;
  const Format& format_;
  const Sampler& sampler_;
  const SampleRequest& request_;
  uint32_t channels_;
};

// Combines texels. A lane that gets only one keeps its bits, whatever they are.
class Accumulator {
 public:
  Accumulator(const Format& format, Reduction reduction, uint32_t channels)
      : format_(format), reduction_(reduction), channels_(channels) {}

  void add(const Texels& values, const std::array<double, kLanes>& weights, uint32_t lanes) {
    for (const int channel : LanesOf(channels_)) {
      copy_lanes(chosen_[channel], values[channel], lanes & ~seen_);
      if (reduction_ == Reduction::Blend) {
        for (const int lane : LanesOf(lanes)) {
          sums_[channel][lane] += weights[lane] * as_float(values[channel][lane]);
        }
        continue;
      }
      for (const int lane : LanesOf(lanes & seen_)) {
        const double offered = number(values[channel][lane]);
        const double held = number(chosen_[channel][lane]);
        if (std::isnan(held) ||
            (reduction_ == Reduction::Minimum ? offered < held : offered > held)) {
          chosen_[channel][lane] = values[channel][lane];
        }
      }
    }
    blended_ |= reduction_ == Reduction::Blend ? lanes & seen_ : 0;
    seen_ |= lanes;
  }

  const Lanes& result(int channel) {
    for (const int lane : LanesOf(blended_)) {
      chosen_[channel][lane] = as_bits(static_cast<float>(sums_[channel][lane]));
    }
    return chosen_[channel];
  }

 private:
  double number(uint32_t bits) const {
    if (format_.numeric == Numeric::Sint) return static_cast<int32_t>(bits);
    return format_.numeric == Numeric::Uint ? static_cast<double>(bits) : double{as_float(bits)};
  }

  const Format& format_;
  Reduction reduction_;
  uint32_t channels_;
  uint32_t seen_ = 0;
  uint32_t blended_ = 0;
  Texels chosen_{};
  double sums_[4][kLanes] = {};
};

SamplePoint point_of(const SampleRequest& request, const LevelChoice& choice, int lane,
                     uint32_t tap, uint32_t level) {
  SamplePoint point{{}, (*request.offsets)[lane], level, choice.filter};
  for (int axis = 0; axis < 3; ++axis) {
    point.coordinates[axis] = as_float((*request.coordinates[axis])[lane]);
    if (choice.taps == 1) continue;
    const float along = static_cast<float>(tap + 1) / static_cast<float>(choice.taps + 1) - 0.5F;
    point.coordinates[axis] += along * choice.long_axis[axis];
  }
  return point;
}

void check_filterable(const Image& image, const Sampler& sampler, const LevelChoice& choice) {
  const Format& format = *image.view.format;
  const bool blends = choice.filter.linear || choice.next_level_weight != 0 || choice.taps > 1 ||
                      (image.type == ImageType::Volume && choice.filter.linear_in_depth);
  if (blends && format.is_integer() && sampler.reduction == Reduction::Blend) {
    fail("the integer format %s cannot be filtered", format.name.c_str());
  }
}

// Adds the texels of one anisotropic tap in the first or the second level.
void add_tap(const Image& image, const Sampler& sampler, const SampleRequest& request,
             const std::array<LevelChoice, kLanes>& choices, uint32_t tap, uint32_t level_step,
             const TexelFetcher& fetcher, Accumulator& accumulator) {
  Footprints footprints;
  Lanes levels{};
  std::array<double, kLanes> shares;
  uint32_t lanes = 0;
  int corners = 0;
  for (const int lane : LanesOf(request.lanes)) {
    const LevelChoice& choice = choices[lane];
    const double weight = level_step == 0 ? 1 - choice.next_level_weight : choice.next_level_weight;
    if (tap >= choice.taps || weight == 0) continue;
    shares[lane] = weight / choice.taps;
    levels[lane] = choice.level + level_step;
    find_footprint(image, sampler, point_of(request, choice, lane, tap, levels[lane]),
                   footprints[lane]);
    corners = std::max(corners, footprints[lane].count);
    lanes |= kLaneBit[lane];
  }
  for (int corner = 0; corner < corners; ++corner) {
    std::array<double, kLanes> weights;
    uint32_t weighty = 0;
    for (const int lane : LanesOf(lanes)) {
      const Footprint& footprint = footprints[lane];
      weights[lane] = corner < footprint.count ? footprint.weights[corner] * shares[lane] : 0;
      if (weights[lane] != 0) weighty |= kLaneBit[lane];
    }
    if (weighty == 0) continue;
    Texels values;
    fetcher.fetch(footprints, corner, levels, weighty, values);
    accumulator.add(values, weights, weighty);
  }
}

}  // namespace

void sample_texels(const Image& image, const Sampler& sampler, const SampleRequest& request,
                   uint32_t channel_mask, Texels& values) {
  const Format& format = *image.view.format;
  uint32_t stored_channels = 0;
  for (const int channel : LanesOf(channel_mask)) {
    const Select source = image.view.source_of(channel);
    if (source.is_channel()) stored_channels |= 1U << source.index();
  }
  std::array<LevelChoice, kLanes> choices;
  uint32_t taps = 1;
  for (const int lane : LanesOf(request.lanes)) {
    choices[lane] = choose_levels(image, sampler, request, lane);
    check_filterable(image, sampler, choices[lane]);
    taps = std::max(taps, choices[lane].taps);
  }

  const TexelFetcher fetcher(image, sampler, request, stored_channels);
  Accumulator accumulator(format, sampler.reduction, stored_channels);
  const uint32_t level_steps = sampler.mip_filter == MipFilter::Linear ? 2 : 1;
  for (uint32_t tap = 0; tap < taps; ++tap) {
    for (uint32_t step = 0; step < level_steps; ++step) {
      add_tap(image, sampler, request, choices, tap, step, fetcher, accumulator);
    }
  }
  for (const int channel : LanesOf(channel_mask)) {
    const Select source = image.view.select[channel];
    if (source.is_channel()) {
      values[channel] = accumulator.result(source.index());
    } else {
      values[channel].fill(source.constant(format));
    }
  }
}

void gather_texels(const Image& image, const Sampler& sampler, const SampleRequest& request,
                   int channel, Texels& values) {
  if (axis_count(image.type) != 2) fail("a %s image cannot be gathered", name_of(image.type));
  if (sampler.truncates) fail("the sampler's trunc_coord must be clear, or a gather is off");
  const Format& format = *image.view.format;
  const Select source = image.view.source_of(channel);
  if (!source.is_channel()) {
    for (Lanes& value : values) value.fill(source.constant(format));
    return;
  }
  Footprints footprints;
  Lanes levels{};
  for (const int lane : LanesOf(request.lanes)) {
    LevelChoice choice = choose_levels(image, sampler, request, lane);
    choice.filter.linear = true;
    choice.taps = 1;
    levels[lane] = choice.level;
    find_footprint(image, sampler, point_of(request, choice, lane, 0, choice.level),
                   footprints[lane]);
  }

  // Anticlockwise from the lower left.
  constexpr int kSlotOfCorner[] = {3, 2, 0, 1};
  const TexelFetcher fetcher(image, sampler, request, 1U << source.index());
  for (int corner = 0; corner < 4; ++corner) {
    Texels fetched;
    fetcher.fetch(footprints, corner, levels, request.lanes, fetched);
    values[kSlotOfCorner[corner]] = fetched[source.index()];
  }
  for (const int lane : LanesOf(request.lanes)) {
    const int missing = footprints[lane].missing_corner;
    if (missing == Footprint::kNoCorner || format.is_integer()) continue;
    double sum = 0;
    for (int other = 1; other < 4; ++other)
      sum += as_float(values[kSlotOfCorner[missing ^ other]][lane]);
    values[kSlotOfCorner[missing]][lane] = as_bits(static_cast<float>(sum / 3));
  }
}

void query_lod(const Image& image, const Sampler& sampler, const SampleRequest& request,
               Texels& values) {
  for (const int lane : LanesOf(request.lanes)) {
    const LevelChoice choice = choose_levels(image, sampler, request, lane);
    values[0][lane] = as_bits(static_cast<float>(choice.level) + choice.next_level_weight);
    // Hardware gives 0 where the coordinates do not change. AMD's and Mesa's compilers correct it.
    values[1][lane] = choice.is_point ? 0 : as_bits(choice.raw_lod);
  }
}

}  // namespace hipimage::sim
