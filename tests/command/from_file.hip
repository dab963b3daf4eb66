// from_file CODE: runs the README's kernel from a file, and prints a texel.
#include <cstdio>
#include <hipimage/hipimage.hpp>
using namespace hipimage;

int main(int, char** argv) try {
  Image depth({.format = Format::R32Float, .width = 1, .height = 1, .samples = 4});
  Image out({.format = Format::R32Float, .width = 1, .height = 1});
  depth.upload(std::vector<float>{0.5f, 0.75f, 0.25f, 1});
  Kernel kernel = Module::from_file(argv[1]).kernel("nearest");
  kernel.launch(1, 1, Bindings(kernel).read_image(0, depth).write_image(0, out));
  std::printf("%g\n", out.download<float>()[0]);
} catch (const Error& error) {
  std::puts(error.what());
  return 1;
}
