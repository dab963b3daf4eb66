#include "common/lanes.hpp"

#include <cstdlib>
#include <string_view>

namespace hipimage::sim {

const bool kUseAvx2 = []() noexcept {
#ifdef __x86_64__
  const char* setting = std::getenv("HIPIMAGE_SIM_AVX2");
  if (setting && std::string_view(setting) == "0") return false;
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}();

}  // namespace hipimage::sim
