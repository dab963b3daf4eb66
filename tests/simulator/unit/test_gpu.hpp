// A wave and some memory, for tests that run single instructions or the texture unit without ROCm.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "../descriptors.hpp"
#include "common/fault.hpp"
#include "core/device.hpp"
#include "core/wave.hpp"
#include "isa/decoder.hpp"
#include "texture/image_cache.hpp"

namespace sim = hipimage::sim;

class TestGpu {
 public:
  static constexpr uint64_t kAddress = 0x7000'0000'0000;
  static constexpr uint64_t kBytes = 4 << 20;

  explicit TestGpu(const std::string& name = "gfx1201", int wave_size = 32);

  int generation() const { return 10 + static_cast<int>(device_.model().generation); }

  // Runs lines of disassembly, parted by semicolons.
  void run(const std::string& lines);

  uint32_t& s(int index) { return wave->sgpr[index]; }
  uint32_t& v(int index, int lane = 0) { return wave->vector(index, lane); }
  float real(int index, int lane = 0) { return sim::as_float(v(index, lane)); }
  void set_reals(int first, const std::vector<float>& values, int lane = 0);
  std::vector<float> reals(int first, int count);

  // The image goes in s[0:7], and the sampler in s[8:11].
  void bind(const descriptors::Image& image, uint64_t offset = 0);
  void bind(const descriptors::Sampler& sampler);

  template <class T>
  T* memory() {
    return reinterpret_cast<T*>(bytes_.get());
  }

  std::unique_ptr<sim::Wave> wave = std::make_unique<sim::Wave>();
  sim::AddressSpace space;

 private:
  std::shared_ptr<uint8_t> bytes_;
  sim::ThreadPool helpers_{0};
  sim::Device device_;
};

#define EXPECT_FAULT(statement, text) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<sim::Fault>(testing::HasSubstr(text)))
