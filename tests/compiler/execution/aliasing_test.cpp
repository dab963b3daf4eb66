// Seeded kernels reach one piece of memory through a pointer and through handles of several
// formats.

#include <gtest/gtest.h>

#include <cstring>
#include <hipimage/hipimage.hpp>
#include <sstream>

#include "harness.hpp"
#include "simulation.hpp"
#include "support/device_array.hpp"
#include "support/random.hpp"

namespace {

using namespace hipimage;
using testing_support::DeviceArray;
using testing_support::Random;

constexpr int kBytes = 8, kAccesses = 16, kSeeds = 12;

struct Way {
  const char* name;  // of the kernel's parameter
  int bytes;
};

// A kernel, and what it does if each access happens in its turn.
struct Program {
  std::string source;
  std::vector<unsigned> loaded;
  std::vector<unsigned char> memory = std::vector<unsigned char>(kBytes);
};

Program random_program(int seed) {
  Random random(seed);
  const bool has_floats = seed % 2 == 0;
  const Way pointer = {"pointer", has_floats ? 4 : 2};
  const char* type = has_floats ? "float" : "short";
  const char* bits = has_floats ? "unsigned" : "unsigned short";

  Program program;
  std::ostringstream text;
  text << "extern \"C\" __global__ void seed" << seed << '(' << type
       << "* pointer, Handle<format::R32Uint> words, Handle<format::R16Uint> halves,"
       << " Handle<unsigned> bytes, unsigned* __restrict__ out) {\n";
  for (int i = 0; i < kAccesses; ++i) {
    const Way way = random.pick<Way>({pointer, pointer, {"words", 4}, {"halves", 2}, {"bytes", 1}});
    const int x = random.between(0, kBytes / way.bytes - 1);
    unsigned char* place = &program.memory[size_t(x) * way.bytes];
    const bool by_pointer = way.name == pointer.name;
    if (random.one_in(2)) {
      const unsigned value = random.bits() >> (32 - 8 * way.bytes);
      std::memcpy(place, &value, way.bytes);
      if (by_pointer) {
        text << "pointer[" << x << "] = __builtin_bit_cast(" << type << ", (" << bits << ')'
             << value << "U);\n";
      } else {
        text << way.name << ".store({" << x << ", 0}, " << value << "U);\n";
      }
      continue;
    }
    text << "out[" << program.loaded.size() << "] = ";
    std::memcpy(&program.loaded.emplace_back(), place, way.bytes);
    if (by_pointer) {
      text << "__builtin_bit_cast(" << bits << ", pointer[" << x << "]);\n";
    } else {
      text << way.name << ".load({" << x << ", 0});\n";
    }
  }
  program.source = text.str() + "}\n";
  return program;
}

TEST(Aliasing, AccessesToOneMemoryKeepTheirOrder) {
  const bool is_native = samples::simulated_gpu() == "gfx942";
  std::string source =
      "#include <hipimage/device.hpp>\nusing namespace hipimage;\n"
      "template <class T> using Handle = Image2D<T, Access::ReadWrite, Layout::LAYOUT>;\n";
  for (int seed = 0; seed < kSeeds; ++seed) source += random_program(seed).source;
  const Module module(harness::compile(source, {is_native ? "-DLAYOUT=Native" : "-DLAYOUT=Plain"}));

  for (int seed = 0; seed < kSeeds; ++seed) {
    const Program program = random_program(seed);
    const DeviceArray<unsigned char> memory(kBytes);
    const DeviceArray<unsigned> out(program.loaded.size());
    const auto view = [&](Format format) {
      return ImageView({.format = format,
                        .width = kBytes / format_info(format).bytes,
                        .height = 1,
                        .layout = is_native ? Layout::Native : Layout::Plain},
                       memory.data());
    };
    const Kernel kernel = module.kernel("seed" + std::to_string(seed));
    Bindings bindings(kernel);
    bindings.value(0, memory.data())
        .value(1, view(Format::R32Uint))
        .value(2, view(Format::R16Uint));
    kernel.launch(1, 1, bindings.value(3, view(Format::R8Uint)).value(4, out.data()));
    EXPECT_EQ(out.read(), program.loaded) << program.source;
    EXPECT_EQ(memory.read(), program.memory) << program.source;
  }
}

}  // namespace
