// Resolves a multisampled frame, checks the result, and counts the image instructions it took.
#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>
#include <optional>

#include "crop.hpp"
#include "frame.hpp"
#include "kernels.hpp"
#include "simulation.hpp"

namespace samples {
namespace {

namespace fs = std::filesystem;
using hipimage::Image;

struct Options {
  std::vector<std::string> color_files, depth_files;
  std::string reference;
  std::string reference_name;
  std::string folder = "resolved";
  bool counts_only = false;
};

struct Resolved {
  Picture picture;
  std::string counts;  // a row of the table, if the simulator is counting
};

// Image loads of each pixel in the last launch, such as "4 image_load".
std::string loads_per_pixel(const Picture& picture) {
  Dispatch dispatch = last_dispatch();
  std::ostringstream words;
  for (const char* name : {"image_load", "image_msaa_load"}) {
    if (dispatch.count(name) == 0) continue;
    words << (words.tellp() > 0 ? " + " : "")
          << double(dispatch.count(name)) / double(waves_with_pixels(picture.width, picture.height))
          << ' ' << name;
  }
  return words.tellp() > 0 ? words.str() : "none (software)";
}

template <class Kernel>
Resolved resolve_both_ways(const char* title, const Frame& frame, Kernel kernel) {
  const Picture& first = frame.samples[0];
  hipimage::ImageDesc desc = {first.format, first.width, first.height};
  const Image outputs[] = {Image(desc), Image(desc)};
  desc.samples = int(frame.samples.size());
  Image samples(desc);
  samples.upload(frame.interleaved());

  std::ostringstream row;
  row << "  " << std::left << std::setw(24) << title;
  for (Merging merging : {Merging::Off, Merging::On}) {
    kernel(samples, outputs[int(merging)], merging);
    if (hipDeviceSynchronize() != hipSuccess)
      throw std::runtime_error("the resolve failed on the GPU");
    if (is_counting()) row << std::setw(merging == Merging::Off ? 20 : 0) << loads_per_pixel(first);
  }
  Resolved result = {first, row.str()};
  result.picture.bytes = outputs[1].download<unsigned char>();
  if (result.picture.bytes != outputs[0].download<unsigned char>()) {
    throw std::runtime_error(std::string(title) + ": merging changed the result");
  }
  return result;
}

bool check_color(const Options& options, const Frame& frame, const Picture& resolved) {
  double difference = 0;
  if (options.reference.empty()) {
    difference = largest_difference(resolved, [&](int x, int y) {
      Rgba mean = {};
      for (const Picture& sample : frame.samples) {
        Rgba color = sample.at(x, y);
        for (int c = 0; c < 4; ++c) mean[c] += color[c] / float(frame.samples.size());
      }
      return mean;
    });
  } else {
    Picture reference = read_picture(options.reference);
    if (reference.width != resolved.width || reference.height != resolved.height) {
      throw std::runtime_error(options.reference + " is " + reference.describe() +
                               ", but the frame is " + resolved.describe());
    }
    difference = largest_difference(resolved, [&](int x, int y) { return reference.at(x, y); });
  }
  bool close = difference * 255 < 1.001;
  std::printf("Colour: the largest difference from %s is %.3g/255: %s\n",
              options.reference_name.c_str(), difference * 255, close ? "ok" : "MORE THAN 1/255");
  return close;
}

bool check_depth(const Frame& frame, const Picture& resolved) {
  bool equal = 0 == largest_difference(resolved, [&](int x, int y) {
                 float z = frame.samples[0].at(x, y)[0];
                 for (const Picture& sample : frame.samples) z = std::fmin(z, sample.at(x, y)[0]);
                 return Rgba{z, z, z, 1};
               });
  std::printf("Depth:  %s the nearest sample of every pixel\n", equal ? "equals" : "DIFFERS FROM");
  return equal;
}

void require_one_frame(const Options& options, const Frame& color, const Frame& depth) {
  auto shape_of = [](const Frame& frame) {
    return std::to_string(frame.samples.size()) + " samples of " +
           std::to_string(frame.samples[0].width) + 'x' + std::to_string(frame.samples[0].height);
  };
  if (shape_of(depth) == shape_of(color)) return;
  throw std::runtime_error(options.depth_files[0] + " is one of " + shape_of(depth) + ", but " +
                           options.color_files[0] + " is one of " + shape_of(color) +
                           "; --depth takes the same frame's files");
}

void print_gpu(const Frame& frame) {
  hipimage::limits();  // throws if the GPU has no images
  hipDeviceProp_t properties;
  if (hipGetDeviceProperties(&properties, 0) != hipSuccess)
    throw std::runtime_error("HIP cannot describe the GPU");
  std::printf("Resolving %s with %zu samples on %s %s.\n", frame.samples[0].describe().c_str(),
              frame.samples.size(), simulated_gpu().empty() ? properties.name : "the simulated",
              properties.gcnArchName);
}

void write_pictures(const fs::path& folder, const Frame& frame, const Picture& color,
                    const std::optional<Resolved>& depth) {
  create_directories(folder);
  auto write = [&](auto writer, const char* name, const Picture& picture, const char* note = "") {
    writer(folder / name, picture);
    std::printf("Wrote %s%s\n", (folder / name).c_str(), note);
  };
  write(write_png, "resolved.png", color);
  if (color.is_float()) write(write_exr, "resolved.exr", color);
  if (depth) write(write_exr, "resolved_depth.exr", depth->picture);
  write(write_png, "before_after.png", before_and_after(frame.samples[0], color),
        " (enlarged: one sample on the left, the resolve on the right)");
}

// Names the files of the demo's frame, and renders them unless an earlier process has.
int use_demo_frame(Options& options) {
  fs::path folder = fs::path(options.folder) / "frame";
  for (std::string number : {"0", "1", "2", "3"}) {
    options.color_files.push_back(folder / ("color_" + number + ".png"));
    options.depth_files.push_back(folder / ("depth_" + number + ".exr"));
  }
  options.reference = folder / "vulkan_resolve.png";
  options.reference_name = "the Vulkan driver's own resolve";
  return options.counts_only ? 0 : run_program({HIPIMAGE_RENDER_FRAME, folder});
}

int run(Options options, std::vector<std::string> arguments) {
  if (needs_simulator()) {
    std::puts("There is no AMD GPU that this sample was built for, so it runs on the simulator.");
    return run_again_in_simulator(arguments);
  }
  options.reference_name = options.reference.empty() ? "the host's average" : options.reference;
  if (options.color_files.empty()) {
    if (int status = use_demo_frame(options)) return status;
  }
  Frame color_frame = read_color_frame(options.color_files), depth_frame;
  if (!options.depth_files.empty()) {
    depth_frame = read_depth_frame(options.depth_files);
    require_one_frame(options, color_frame, depth_frame);
  }
  if (!options.counts_only) print_gpu(color_frame);

  Resolved color = resolve_both_ways("colour (4 channels)", color_frame, resolve_color);
  std::optional<Resolved> depth;
  if (!depth_frame.samples.empty())
    depth = resolve_both_ways("depth (1 channel)", depth_frame, resolve_depth);

  bool right = true;
  if (!options.counts_only) {
    right = check_color(options, color_frame, color.picture);
    if (depth) right &= check_depth(depth_frame, depth->picture);
    write_pictures(options.folder, color_frame, color.picture, depth);
  }
  if (!is_counting()) {
    // Hardware does not count instructions for us.
    arguments.insert(arguments.begin(), "--counts-only");
    return run_again_in_simulator(arguments) == 0 && right ? 0 : 1;
  }
  std::printf("\nImage loads executed for each pixel, on the simulated %s:\n  %-24s%-20s%s\n%s\n",
              simulated_gpu().c_str(), "", "without merging", "with merging", color.counts.c_str());
  if (depth) std::puts(depth->counts.c_str());
  return right ? 0 : 1;
}

}  // namespace
}  // namespace samples

int main(int argc, char** argv) {
  samples::Options options;
  CLI::App app("Resolves a multisampled frame on the AMD GPU, or else on the simulator.",
               "resolve");
  auto* files = app.add_option("FILES", options.color_files,
                               "2, 4 or 8 PNG or EXR files, one for each sample. Without them, "
                               "lavapipe rasterises a 1920x1080 4x frame");
  app.add_option("--depth", options.depth_files, "The same frame's depth files")->needs(files);
  app.add_option("--reference", options.reference, "A resolved picture to compare with")
      ->needs(files);
  app.add_option("-o,--output", options.folder, "The folder for the results")
      ->capture_default_str();
  app.add_flag("--counts-only", options.counts_only)->group("");
  CLI11_PARSE(app, argc, argv);
  try {
    return samples::run(options, {argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "resolve: %s\n", error.what());
    return 1;
  }
}
