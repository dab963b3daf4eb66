#include "sample.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>

#include "simulation.hpp"

namespace samples {
namespace {

// Fine squares, which alias, under a ring and a sweep of colour.
Picture test_card(int size) {
  return paint(Format::Rgba8Unorm, size, size, [size](int x, int y) {
    float u = (float(x) + 0.5F) / float(size), v = (float(y) + 0.5F) / float(size);
    if (std::abs(std::hypot(u - 0.5F, v - 0.5F) - 0.3F) < 0.03F) return Rgba{1, 1, 1, 1};
    float light = (int(u * 16) + int(v * 16)) % 2 == 0 ? 1 : 0.35F;
    return Rgba{light * (0.2F + 0.8F * u), light * 0.6F, light * (1 - 0.8F * v), 1};
  });
}

}  // namespace

int run_sample(int argc, char** argv, const Sample& sample) {
  const std::string name = std::filesystem::path(argv[0]).filename();
  Arguments arguments;
  arguments.output = name + ".png";
  CLI::App app(sample.about, name);
  if (sample.files != nullptr) {
    app.add_option("FILES", arguments.files, sample.files)->expected(0, sample.most_files);
  }
  app.add_option("-o,--output", arguments.output, "The PNG to write")->capture_default_str();
  app.add_option("--size", arguments.size, "The size of the pictures that it makes up")
      ->check(CLI::Range(8, 8192))
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  try {
    if (needs_simulator()) {
      std::puts("There is no AMD GPU that this sample was built for, so it runs on the simulator.");
      return run_again_in_simulator({argv + 1, argv + argc});
    }
    sample.run(arguments);
    return 0;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s: %s\n", name.c_str(), error.what());
    return 1;
  }
}

Picture input_picture(const Arguments& arguments) {
  if (arguments.files.empty()) return test_card(arguments.size);
  return for_display(read_picture(arguments.files.front()));
}

Rgba mix(const Rgba& from, const Rgba& to, float share) {
  Rgba mixed;
  for (int c = 0; c < 4; ++c) mixed[c] = from[c] + share * (to[c] - from[c]);
  return mixed;
}

Rgba bilinear(const Picture& picture, float u, float v, bool repeats) {
  float x = u * float(picture.width) - 0.5F, y = v * float(picture.height) - 0.5F;
  float left = std::floor(x), top = std::floor(y);
  auto inside = [&](int at, int size) {
    return repeats ? (at % size + size) % size : std::clamp(at, 0, size - 1);
  };
  auto texel = [&](int right, int down) {
    return picture.at(inside(int(left) + right, picture.width),
                      inside(int(top) + down, picture.height));
  };
  return mix(mix(texel(0, 0), texel(1, 0), x - left), mix(texel(0, 1), texel(1, 1), x - left),
             y - top);
}

void write_and_check(const Arguments& arguments, const Picture& picture, float codes,
                     const Painter& reference) {
  check(hipGetLastError());  // of the launch
  write_png(arguments.output, picture);
  const double largest = 255 * largest_difference(picture, [&](int x, int y) {
                           Rgba wanted = reference(x, y);
                           for (float& channel : wanted) channel = std::clamp(channel, 0.0F, 1.0F);
                           return wanted;
                         });
  std::printf("Wrote %s. The largest difference from the host's picture is %.2f/255.\n",
              arguments.output.c_str(), largest);
  if (largest > codes) throw std::runtime_error("that is more than rounding explains");
}

void check(hipError_t status) {
  if (status != hipSuccess) throw std::runtime_error(hipGetErrorName(status));
}

}  // namespace samples
