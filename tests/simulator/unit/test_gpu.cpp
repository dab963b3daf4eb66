#include "test_gpu.hpp"

#include <cstdlib>

#include "common/text.hpp"

TestGpu::TestGpu(const std::string& name, int wave_size)
    : bytes_(static_cast<uint8_t*>(std::calloc(kBytes, 1)), std::free),
      device_(sim::parse_gpu_list(name)[0], 0, space, helpers_, nullptr) {
  constexpr uint32_t kKeepDenormals = 0xf0;
  space.add({kAddress, kBytes, bytes_, true});
  space.set_reachable(kAddress, 0, true);
  wave->device = &device_;
  wave->size = wave_size;
  wave->halves = wave_size / sim::kLanes;
  wave->mode = kKeepDenormals;
  wave->set_mask(sim::kExec, 1);
}

void TestGpu::run(const std::string& lines) {
  sim::MemoryView memory = device_.view_memory();
  sim::ImageCache images(device_.model(), memory);
  wave->memory = &memory;
  wave->images = &images;
  for (std::string_view line : sim::split(lines, ';')) {
    sim::consume_prefix(line, " ");
    std::vector<std::string> mnemonics;
    const sim::InstructionPtr instruction =
        sim::decode(line, {device_.model(), wave->size, 0}, mnemonics);
    instruction->run(*instruction, *wave);
  }
}

void TestGpu::set_reals(int first, const std::vector<float>& values, int lane) {
  for (const float value : values) v(first++, lane) = sim::as_bits(value);
}

std::vector<float> TestGpu::reals(int first, int count) {
  std::vector<float> values(count);
  for (float& value : values) value = real(first++);
  return values;
}

void TestGpu::bind(const descriptors::Image& image, uint64_t offset) {
  const auto words = image.encode(generation(), kAddress + offset);
  std::copy(words.begin(), words.end(), &s(0));
}

void TestGpu::bind(const descriptors::Sampler& sampler) {
  const auto words = sampler.encode(generation());
  std::copy(words.begin(), words.end(), &s(8));
}
