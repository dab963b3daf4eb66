// Runs every case on lavapipe and saves the outcomes, unless they are up to date.
// Usage: lavapipe_side FILE
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "simulation.hpp"
#include "surface/shapes.hpp"
#include "vulkan_device.hpp"
#include "vulkan_terms.hpp"

namespace differential {
namespace {

using namespace hipimage;
using hipimage::detail::size_at_level;

// Lavapipe lacks these formats. It reads the same channels from one with four, and a swizzle gives
// the others the values that Vulkan defines for them.
Case with_four_channels(Case test) {
  static const std::map<Format, Format> kWider = {
      {Format::R8Srgb, Format::Rgba8Srgb},     {Format::Rg8Srgb, Format::Rgba8Srgb},
      {Format::Rgb8Srgb, Format::Rgba8Srgb},   {Format::Rgb8Unorm, Format::Rgba8Unorm},
      {Format::Bgr8Unorm, Format::Bgra8Unorm}, {Format::Rgb16Float, Format::Rgba16Float}};
  const auto wider = kWider.find(test.image.format);
  if (wider == kWider.end() || test.is_writable()) return test;
  const FormatInfo own = format_info(test.image.format);
  const size_t bytes = format_info(wider->second).bytes;
  for (Bytes& level : test.levels) {
    Bytes padded(level.size() / own.bytes * bytes);
    for (size_t i = 0; i < level.size(); ++i)
      padded[i / own.bytes * bytes + i % own.bytes] = level[i];
    level = padded;
  }
  Swizzle& swizzle = test.view.swizzle;
  for (Channel* channel : {&swizzle.r, &swizzle.g, &swizzle.b, &swizzle.a}) {
    if (*channel == Channel::A) *channel = Channel::One;
    if ((*channel == Channel::B && own.channels < 3) ||
        (*channel == Channel::G && own.channels < 2))
      *channel = Channel::Zero;
  }
  test.image.format = test.view.format = wider->second;
  return test;
}

class Lavapipe {
 public:
  explicit Lavapipe(std::string scratch_file) : scratch_file_(std::move(scratch_file)) {}

  Outcome run(const Case& test) {
    if (!is_supported(test)) return {};
    Outcome outcome = test.shape == Shape::ImageBuffer ? run_on_buffer(test) : run_on_image(test);
    device_.release();
    return outcome;
  }

 private:
  bool is_supported(const Case& test) const {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device_.physical(), vulkan_format(test.image.format),
                                        &properties);
    bool is_depth = format_info(test.image.format).order == ChannelOrder::Depth;
    // Samples get in through a storage view, which a depth image cannot have.
    if (is_depth && (test.image.samples > 1 || test.shape == Shape::Image3D)) return false;
    if (test.operation > Operation::Store && glsl_format(test.image.format).empty()) return false;
    // Recent versions give ones, as for anything that they take to be invalid.
    if (test.uses_sampler() && !test.sampler.normalized && test.view.first_level > 0) return false;
    if (test.shape == Shape::ImageBuffer) {
      return properties.bufferFeatures &
             (test.is_writable() ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT
                                 : VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT);
    }
    VkFormatFeatureFlags needs = test.is_writable() ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT
                                                    : VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    if (test.sampler.reduction != Reduction::WeightedAverage)
      needs |= VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_MINMAX_BIT;
    return (properties.optimalTilingFeatures & needs) == needs;
  }

  const std::vector<uint32_t>& shader(Shape shape, Format format, Operation operation) {
    std::vector<std::string> command = shader_macros(shape, format, operation);
    std::vector<uint32_t>& code = shaders_[command];
    if (!code.empty()) return code;
    command.insert(command.begin(), {GLSLANG, "--quiet", "-V", SHADER, "-o", scratch_file_});
    if (samples::run_program(command) != 0) throw std::runtime_error("the shader does not compile");
    code.resize(std::filesystem::file_size(scratch_file_) / 4);
    std::ifstream(scratch_file_, std::ios::binary)
        .read(reinterpret_cast<char*>(code.data()), 4 * code.size());
    return code;
  }

  template <class T>
  vulkan::Buffer buffer_of(const std::vector<T>& items) {
    vulkan::Buffer buffer = device_.buffer(items.size() * sizeof(T));
    std::memcpy(buffer.data, items.data(), buffer.bytes);
    return buffer;
  }

  template <class T>
  static std::vector<T> contents(const vulkan::Buffer& buffer) {
    std::vector<T> items(buffer.bytes / sizeof(T));
    std::memcpy(items.data(), buffer.data, buffer.bytes);
    return items;
  }

  std::vector<Result> execute(Shape shape, Format format, Operation operation,
                              const vulkan::Binding& image, const std::vector<Query>& queries) {
    vulkan::Buffer results = device_.buffer(queries.size() * sizeof(Result));
    vulkan::Compute compute =
        device_.compute(shader(shape, format, operation),
                        {image, vulkan::stored(buffer_of(queries)), vulkan::stored(results)});
    device_.run(
        [&](VkCommandBuffer commands) { compute.dispatch(commands, (queries.size() + 63) / 64); });
    return contents<Result>(results);
  }

  Outcome run_on_buffer(const Case& test) {
    vulkan::Buffer texels = buffer_of(test.levels[0]);
    vulkan::Binding binding = {test.is_writable() ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                                  : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER};
    binding.texels =
        device_.make(vkCreateBufferView, vkDestroyBufferView,
                     {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0, texels.handle,
                      vulkan_format(test.image.format), 0, VK_WHOLE_SIZE});
    Outcome outcome = {
        execute(test.shape, test.image.format, test.operation, binding, test.queries), {}};
    if (test.writes()) outcome.texels = contents<unsigned char>(texels);
    return outcome;
  }

  static VkBufferImageCopy whole_level(const ImageDesc& desc, int level) {
    return {.imageSubresource = {vulkan::aspect_of(vulkan_format(desc.format)), uint32_t(level), 0,
                                 uint32_t(detail::slices_of(desc))},
            .imageExtent = {uint32_t(size_at_level(desc.width, level)),
                            uint32_t(size_at_level(desc.height, level)),
                            uint32_t(size_at_level(desc.depth, level))}};
  }

  // Vulkan has no copies for multisampled images, so a shader moves their bits.
  Bytes move_samples(const Case& test, VkImage image, Operation operation, Bytes texels) {
    constexpr Format kRaw[] = {Format::R8Uint, Format::R16Uint, Format::R32Uint, Format::Rg32Uint,
                               Format::Rgba32Uint};
    const ImageDesc& desc = test.image;
    int bytes = format_info(desc.format).bytes;
    Format raw = kRaw[detail::log2_of(bytes)];
    std::vector<Query> queries(texels.size() / bytes);
    for (int i = 0; i < int(queries.size()); ++i) {
      int pixel = i / desc.samples, row = pixel / desc.width;
      queries[i] = {{pixel % desc.width, row % desc.height, row / desc.height, i % desc.samples}};
      std::memcpy(queries[i].value, &texels[size_t(i) * bytes], bytes);
    }
    vulkan::Binding view =
        vulkan::stored(device_.view(image, vulkan_format(raw), VK_IMAGE_VIEW_TYPE_2D_ARRAY));
    std::vector<Result> results = execute(Shape::Image2DMSArray, raw, operation, view, queries);
    for (size_t i = 0; i < results.size(); ++i)
      std::memcpy(&texels[i * bytes], results[i].bits, bytes);
    return texels;
  }

  VkImage make_image(const Case& test) {
    const ImageDesc& desc = test.image;
    VkBufferImageCopy first = whole_level(desc, 0);
    bool stored = test.is_writable() || desc.samples > 1;
    VkImage image = device_.image(
        {.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT |
                  VkFlags(desc.cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0),
         .imageType = desc.depth > 0    ? VK_IMAGE_TYPE_3D
                      : desc.height > 0 ? VK_IMAGE_TYPE_2D
                                        : VK_IMAGE_TYPE_1D,
         .format = vulkan_format(desc.format),
         .extent = first.imageExtent,
         .mipLevels = uint32_t(desc.levels),
         .arrayLayers = first.imageSubresource.layerCount,
         .samples = VkSampleCountFlagBits(desc.samples),
         .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                  VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                  VkFlags(stored ? VK_IMAGE_USAGE_STORAGE_BIT : 0)});
    if (desc.samples > 1) {
      move_samples(test, image, Operation::Store, test.levels[0]);
      return image;
    }
    device_.run([&](VkCommandBuffer commands) {
      for (int level = 0; level < desc.levels; ++level) {
        VkBufferImageCopy copy = whole_level(desc, level);
        vkCmdCopyBufferToImage(commands, buffer_of(test.levels[level]).handle, image,
                               VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
      }
    });
    return image;
  }

  Bytes download(const Case& test, VkImage image, int level) {
    if (test.image.samples > 1)
      return move_samples(test, image, Operation::LoadWritable, test.levels[0]);
    vulkan::Buffer texels = device_.buffer(test.levels[level].size());
    VkBufferImageCopy copy = whole_level(test.image, level);
    device_.run([&](VkCommandBuffer commands) {
      vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, texels.handle, 1, &copy);
    });
    return contents<unsigned char>(texels);
  }

  Outcome run_on_image(const Case& test) {
    VkImage image = make_image(test);
    // GLSL fetches no texels from a cube, so it reads the faces as layers.
    Shape shape =
        test.image.cube && test.operation == Operation::Load ? Shape::Image2DArray : test.shape;
    VkFormat format = vulkan_format(test.image.format);
    uint32_t faces = test.image.cube ? 6 : 1;
    VkImageView view = device_.make(
        vkCreateImageView, vkDestroyImageView,
        {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
         nullptr,
         0,
         image,
         vulkan_view_type(shape),
         format,
         vulkan_swizzle(test.view.swizzle),
         {vulkan::aspect_of(format), uint32_t(test.view.first_level), uint32_t(test.view.levels),
          faces * test.view.first_layer, faces * test.view.layers}});
    VkSamplerReductionModeCreateInfo reduction = {
        VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO, nullptr,
        VkSamplerReductionMode(test.sampler.reduction)};
    VkSamplerCreateInfo sampler = vulkan_sampler(test.sampler, test.scalar() != 0);
    sampler.pNext = &reduction;
    vulkan::Binding binding =
        test.is_writable() ? vulkan::stored(view) : vulkan::sampled(view, device_.sampler(sampler));
    Outcome outcome = {execute(shape, test.image.format, test.operation, binding, test.queries),
                       {}};
    if (test.writes()) outcome.texels = download(test, image, test.view.first_level);
    return outcome;
  }

  vulkan::Device device_;
  std::string scratch_file_;
  std::map<std::vector<std::string>, std::vector<uint32_t>> shaders_;
};

bool is_up_to_date(const std::string& outcomes) {
  using std::filesystem::last_write_time;
  return std::filesystem::exists(outcomes) &&
         last_write_time(outcomes) >
             std::max(last_write_time("/proc/self/exe"), last_write_time(SHADER));
}

// The file appears only when it is whole.
void record(const std::string& outcomes) {
  std::filesystem::remove(outcomes);
  Lavapipe lavapipe(outcomes + ".spv");
  const std::string partial = outcomes + ".partial";
  std::ofstream out(partial, std::ios::binary);
  for (const Case& test : make_cases()) write_outcome(out, lavapipe.run(with_four_channels(test)));
  if (!out.flush()) throw std::runtime_error("cannot write " + partial);
  std::filesystem::rename(partial, outcomes);
}

}  // namespace
}  // namespace differential

int main(int argc, char** argv) {
  using namespace differential;
  if (argc != 2) return 2;
  // Lavapipe's exact paths, in place of its 8-bit filter and its estimate of a gradient's length.
  // Each shader runs once, so optimising or caching it only costs time.
  setenv("GALLIVM_PERF", "no_aos_sampling,no_rho_approx,no_quad_lod,nopt", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  try {
    if (!is_up_to_date(argv[1])) record(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return dynamic_cast<const vulkan::NoDriver*>(&error) ? 77 : 1;
  }
}
