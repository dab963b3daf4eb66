// Runs nearest.hip through <<<>>> and through hiprtc and Bindings: both_ways NEAREST.HIP -O<level>
#include <hip/hiprtc.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <random>

#include "nearest.hip"

namespace {

std::vector<char> compile(const char* path, const char* level) {
  std::ifstream file(path);
  std::string source(std::istreambuf_iterator<char>(file), {});
  hiprtcProgram program;
  hiprtcCreateProgram(&program, source.c_str(), "nearest.hip", 0, nullptr, nullptr);
  size_t size = 0;
  if (hiprtcCompileProgram(program, 1, &level) != HIPRTC_SUCCESS) {
    hiprtcGetProgramLogSize(program, &size);
    std::string log(size, ' ');
    hiprtcGetProgramLog(program, log.data());
    throw std::runtime_error(log);
  }
  hiprtcGetCodeSize(program, &size);
  std::vector<char> code(size);
  hiprtcGetCode(program, code.data());
  hiprtcDestroyProgram(&program);
  return code;
}

bool resolves_rightly(const Module& module, int samples) {
  constexpr int kWidth = 75, kHeight = 37;
  Image depth({.format = Format::R32Float, .width = kWidth, .height = kHeight, .samples = samples});
  Image out({.format = Format::R32Float, .width = kWidth, .height = kHeight});
  std::vector<float> texels(kWidth * kHeight * samples), expected;
  std::mt19937 random(samples);
  for (float& z : texels) z = float(random() % 4096) / 4096;
  for (auto pixel = texels.begin(); pixel != texels.end(); pixel += samples) {
    expected.push_back(*std::min_element(pixel, pixel + samples));
  }
  depth.upload(texels);

  dim3 grid(5, 3), block(16, 16);
  nearest<<<grid, block>>>(depth, out);
  bool right = out.download<float>() == expected;
  report_ids<<<1, 1>>>(out, depth, depth);
  right &= out.download<float>()[0] == 100;

  clear(out);
  Kernel kernel = module.kernel("nearest"), ids = module.kernel("report_ids");
  Bindings bindings(kernel);
  bindings.read_image(0, depth).write_image(0, out);
  kernel.launch(grid, block, bindings);
  right &= out.download<float>() == expected;
  ids.launch(1, 1, Bindings(ids).write_image(0, out).read_image(0, depth).read_image(1, depth));
  return right && out.download<float>()[0] == 100;
}

}  // namespace

int main(int, char** argv) {
  try {
    Module module(compile(argv[1], argv[2]));
    for (int samples : {2, 4, 8}) {
      if (!resolves_rightly(module, samples)) throw std::runtime_error("wrong texels or IDs");
    }
    std::puts("right texels and IDs both ways");
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
