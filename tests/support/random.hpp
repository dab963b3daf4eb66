// Seeded values that are the same with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace testing_support {

class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  uint32_t bits() { return engine_(); }
  int between(int least, int most) { return least + int(bits() % uint32_t(most - least + 1)); }
  bool one_in(int count) { return between(1, count) == 1; }
  float real(float from, float to) { return from + (to - from) * float(bits() >> 8) / (1 << 24); }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, int(choices.size()) - 1)];
  }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[between(0, int(choices.size()) - 1)];
  }

  std::vector<unsigned char> bytes(size_t count) {
    std::vector<unsigned char> result(count);
    for (unsigned char& byte : result) byte = bits();
    return result;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace testing_support
