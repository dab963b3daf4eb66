#include "cases.hpp"

#include <sstream>

#include <hipimage/capabilities.hpp>

#include "code/names.hpp"
#include "queries.hpp"
#include "surface/shapes.hpp"
#include "surface/surface.hpp"

namespace differential {
namespace {

using namespace hipimage;
using hipimage::detail::is_array;
using hipimage::detail::is_cube;
using hipimage::detail::is_integer;
using hipimage::detail::is_multisampled;

constexpr Shape kShapes[] = {Shape::Image1D,       Shape::Image1DArray,   Shape::ImageBuffer,
                             Shape::Image2D,       Shape::Image2DArray,   Shape::Image3D,
                             Shape::ImageCube,     Shape::ImageCubeArray, Shape::Image2DMS,
                             Shape::Image2DMSArray};

std::vector<Operation> sampling_operations(Shape shape, Format format) {
  if (shape == Shape::ImageBuffer || is_multisampled(shape)) return {};
  std::vector<Operation> operations = {Operation::Sample, Operation::SampleLevel,
                                       Operation::SampleGrad};
  bool flat = shape == Shape::Image2D || shape == Shape::Image2DArray;
  if (!is_cube(shape)) operations.push_back(Operation::SampleOffset);
  if (flat || is_cube(shape)) operations.push_back(Operation::Gather);
  if (flat) operations.push_back(Operation::GatherOffset);
  if (format_info(format).order == ChannelOrder::Depth && shape != Shape::Image3D) {
    operations.push_back(Operation::Compare);
    if (flat || is_cube(shape)) operations.push_back(Operation::GatherCompare);
  }
  return operations;
}

ImageDesc random_image(Random& random, Shape shape, Format format) {
  ImageDesc desc = {format, random.between(2, 21)};
  if (shape >= Shape::Image2D) desc.height = is_cube(shape) ? desc.width : random.between(2, 14);
  if (shape <= Shape::ImageBuffer) desc.width = random.between(5, 150);
  if (shape == Shape::Image3D) desc.depth = random.between(2, 7);
  if (is_array(shape)) desc.layers = random.between(1, 4);
  desc.cube = is_cube(shape);
  if (is_multisampled(shape)) {
    desc.samples = 4;  // lavapipe has no other count
  } else if (shape != Shape::ImageBuffer) {
    desc.levels = random.between(1, full_mip_levels(desc.width, desc.height, desc.depth));
  }
  return desc;
}

ViewDesc random_view(Random& random, const Case& test) {
  int layers = std::max(test.image.layers, 1);
  ViewDesc view = {test.image.format, 0, test.image.levels, 0, layers};
  if (random.one_in(2)) return view;
  view.first_level = random.between(0, test.image.levels - 1) / 2;
  view.levels = random.between(1, test.image.levels - view.first_level);
  view.first_layer = random.between(0, layers - 1);
  view.layers = random.between(1, layers - view.first_layer);
  // Under a swizzle, lavapipe gives a depth image an alpha of 0 where Vulkan asks for 1.
  bool is_depth = format_info(view.format).order == ChannelOrder::Depth;
  bool can_swizzle = !test.is_writable() && !is_depth && test.shape != Shape::ImageBuffer;
  if (can_swizzle && random.one_in(2)) {
    for (Channel* channel : {&view.swizzle.r, &view.swizzle.g, &view.swizzle.b, &view.swizzle.a}) {
      *channel = random.pick(
          {Channel::Zero, Channel::One, Channel::R, Channel::G, Channel::B, Channel::A});
    }
  }
  return view;
}

SamplerDesc random_sampler(Random& random, const Case& test) {
  SamplerDesc sampler;
  if (!is_integer(test.image.format)) {
    sampler.filter = random.pick({Filter::Nearest, Filter::Linear, Filter::Linear});
    sampler.mip_filter = random.pick({Filter::Nearest, Filter::Linear});
    if (!test.compares() && !test.gathers() && random.one_in(5)) {
      sampler.reduction = random.pick({Reduction::Min, Reduction::Max});
      sampler.mip_filter = Filter::Nearest;  // lavapipe averages levels even so
    }
  }
  for (Address* mode : {&sampler.address.x, &sampler.address.y, &sampler.address.z}) {
    *mode = random.pick({Address::Repeat, Address::MirroredRepeat, Address::ClampToEdge,
                         Address::MirrorClampToEdge, Address::ClampToBorder});
  }
  // Vulkan leaves opaque black undefined under a swizzle.
  sampler.border_color = random.pick({BorderColor::TransparentBlack, BorderColor::OpaqueWhite});
  const Swizzle& s = test.view.swizzle;
  bool identity = s.r == Channel::R && s.g == Channel::G && s.b == Channel::B && s.a == Channel::A;
  if (identity && random.one_in(3)) sampler.border_color = BorderColor::OpaqueBlack;
  if (test.compares()) sampler.compare = Compare(random.between(0, 7));
  if (!test.gathers() && random.one_in(2)) {
    sampler.lod_bias = random.pick({-0.75F, 0.25F, 1.125F});
    sampler.min_lod = random.pick({0.0F, 0.0F, 0.75F});
    sampler.max_lod = random.pick({1000.0F, 1.25F, 2.0F});
  }

  bool plain = test.shape == Shape::Image1D || test.shape == Shape::Image2D;
  if (plain && test.operation == Operation::Sample && random.one_in(2)) {
    auto clamp = [&] { return random.pick({Address::ClampToEdge, Address::ClampToBorder}); };
    sampler = {sampler.filter,    Filter::Nearest,     {clamp(), clamp()}, false, 0, 0, 0, 1,
               sampler.reduction, sampler.border_color};
  }
  return sampler;
}

Case make_case(Random& random, Shape shape, Operation operation, const ImageDesc& image) {
  Case test = {shape, operation, image, {}, {}, {}, {}};
  // A face of one texel is all corners.
  if (test.image.cube && test.gathers())
    test.image.width = test.image.height = test.image.width + 4;
  test.view = random_view(random, test);
  if (test.uses_sampler()) test.sampler = random_sampler(random, test);
  if (!test.sampler.normalized || test.is_writable()) test.view.levels = 1;
  test.levels = random_texels(random, test);
  test.queries = random_queries(random, test);
  return test;
}

// Formats that only some images can have.
void add_packed_cases(Random& random, std::vector<Case>& cases) {
  size_t turn = 0;
  for (Shape shape :
       {Shape::Image1D, Shape::Image2D, Shape::Image2DArray, Shape::Image3D, Shape::ImageCube}) {
    const auto fits = [&](Format format) {
      return detail::is_three_channel(format) || (is_compressed(format) && shape != Shape::Image1D);
    };
    for (Format format : detail::formats_where(fits)) {
      auto add = [&](Operation operation) {
        ImageDesc image = random_image(random, shape, format);
        if (!is_compressed(format)) image.layout = Layout::Plain;
        cases.push_back(make_case(random, shape, operation, image));
      };
      const bool has_modes = format >= Format::Bc6hUfloat && format <= Format::Bc7Srgb;
      for (int i = 0; i < (has_modes ? 12 : 1); ++i) add(Operation::Load);
      const std::vector<Operation> sampling = sampling_operations(shape, format);
      for (int i = 0; i < 2; ++i) add(sampling[turn++ % sampling.size()]);
    }
  }
}

template <class T>
void write_vector(std::ostream& out, const std::vector<T>& items) {
  size_t count = items.size();
  out.write(reinterpret_cast<const char*>(&count), sizeof count);
  out.write(reinterpret_cast<const char*>(items.data()), count * sizeof(T));
}

template <class T>
std::vector<T> read_vector(std::istream& in) {
  size_t count = 0;
  in.read(reinterpret_cast<char*>(&count), sizeof count);
  std::vector<T> items(count);
  in.read(reinterpret_cast<char*>(items.data()), count * sizeof(T));
  if (!in) throw std::runtime_error("lavapipe's results end early");
  return items;
}

}  // namespace

int Case::scalar() const {
  Numeric numeric = format_info(image.format).numeric;
  return numeric == Numeric::Sint ? 1 : numeric == Numeric::Uint ? 2 : 0;
}

// Every shape and format is loaded, stored, and sampled in three ways that rotate through all ways.
std::vector<Case> make_cases() {
  Random random(20261225);
  std::vector<Case> cases;
  for (Shape shape : kShapes) {
    size_t turn = 0;
    for (Format format : all_formats()) {
      if (shape == Shape::ImageBuffer && !detail::is_buffer_format(format)) continue;
      auto add = [&](Operation operation) {
        cases.push_back(make_case(random, shape, operation, random_image(random, shape, format)));
      };
      add(Operation::Load);
      add(Operation::Store);
      if (random.one_in(6)) add(Operation::LoadWritable);
      if (random.one_in(12)) add(Operation::Sizes);
      if (format == Format::R32Uint || format == Format::R32Sint) add(Operation::Atomic);

      std::vector<Operation> sampling = sampling_operations(shape, format);
      bool is_depth = format_info(format).order == ChannelOrder::Depth;
      size_t count = sampling.empty() ? 0 : is_depth ? 2 * sampling.size() : 3;
      for (size_t i = 0; i < count; ++i) add(sampling[turn++ % sampling.size()]);
    }
  }
  // Images of one texel, and of one column.
  for (Shape shape : {Shape::Image2D, Shape::Image2DArray, Shape::Image3D}) {
    for (Format format :
         {Format::R32Float, Format::R8Unorm, Format::Rgba8Unorm, Format::Rg16Snorm}) {
      for (Operation operation :
           {Operation::Sample, Operation::SampleLevel, Operation::SampleOffset}) {
        for (int height : {1, 3}) {
          const ImageDesc image = {format, 1, height, int(shape == Shape::Image3D),
                                   is_array(shape) ? 2 : 0};
          cases.push_back(make_case(random, shape, operation, image));
        }
      }
    }
  }
  add_packed_cases(random, cases);
  return cases;
}

std::string describe(const Case& test) {
  constexpr const char* kOperations[] = {"Load",       "Sizes",         "Sample", "SampleLevel",
                                         "SampleGrad", "SampleOffset",  "Gather", "GatherOffset",
                                         "Compare",    "GatherCompare", "Store",  "LoadWritable",
                                         "Atomic"};
  const ViewDesc& v = test.view;
  const SamplerDesc& s = test.sampler;
  std::ostringstream out;
  out << kOperations[int(test.operation)] << ' ' << detail::name_of(test.shape) << ' '
      << detail::describe(test.image) << "; levels " << v.first_level << '+' << v.levels
      << " layers " << v.first_layer << '+' << v.layers << " swizzle " << int(v.swizzle.r)
      << int(v.swizzle.g) << int(v.swizzle.b) << int(v.swizzle.a);
  if (test.uses_sampler()) {
    out << "; filters " << int(s.filter) << int(s.mip_filter) << " address " << int(s.address.x)
        << int(s.address.y) << int(s.address.z) << " normalized " << s.normalized << " bias "
        << s.lod_bias << " lod " << s.min_lod << ".." << s.max_lod << " reduction "
        << int(s.reduction) << " border " << int(s.border_color) << " compare " << int(s.compare);
  }
  return out.str();
}

void write_outcome(std::ostream& out, const Outcome& outcome) {
  write_vector(out, outcome.results);
  write_vector(out, outcome.texels);
}

Outcome read_outcome(std::istream& in) {
  return {read_vector<Result>(in), read_vector<unsigned char>(in)};
}

}  // namespace differential
