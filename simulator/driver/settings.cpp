#include "driver/settings.hpp"

#include <sched.h>
#include <sys/mman.h>

#include <cinttypes>
#include <cstdlib>

#include "common/defect.hpp"
#include "common/fault.hpp"
#include "common/text.hpp"

namespace hipimage::sim {
namespace {

constexpr size_t kMaxGpus = 16;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

int64_t number(const char* name, int64_t fallback, int64_t least, int64_t most) {
  const std::string text = variable(name);
  if (text.empty()) return fallback;
  const std::optional<int64_t> value = parse_integer(text);
  if (!value || *value < least || *value > most) {
    fail("%s is `%s`, but must be a number from %" PRId64 " to %" PRId64, name, text.c_str(), least,
         most);
  }
  return *value;
}

// For the variables that are read where they take effect.
void check_choice(const char* name, const char* choices) {
  const std::string text = variable(name);
  if (text.empty() || (!contains(text, " ") && is_one_of(text, choices))) return;
  fail("%s is `%s`; the choices are %s", name, text.c_str(), choices);
}

// ROCr reserves 4 GiB for each GPU's scratch memory. HIP crashes later if that has failed.
void require_address_space(size_t gpus) {
  const size_t bytes = (4096 * gpus + 256) << 20;
  void* room = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) {
    fail(
        "this process lacks address space: ROCm needs %zu MiB more, though it touches little of "
        "it. Raise `ulimit -v`",
        bytes >> 20);
  }
  munmap(room, bytes);
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

bool simulation_requested() { return !variable("HIPIMAGE_SIM_GPU").empty(); }

Settings read_settings() {
  check_choice("HIPIMAGE_SIM_AVX2", "0 1");
  check_choice("HIPIMAGE_SIM_DEFECT", kDefects);
  check_choice("HIPIMAGE_SIM_FLOAT_STORES", "nearest truncate");
  Settings settings;
  settings.gpus = parse_gpu_list(variable("HIPIMAGE_SIM_GPU"));
  if (settings.gpus.size() > kMaxGpus) {
    fail("HIPIMAGE_SIM_GPU names %zu GPUs; the limit is %zu", settings.gpus.size(), kMaxGpus);
  }
  settings.stats_path = variable("HIPIMAGE_SIM_STATS");
  settings.device_bytes = number("HIPIMAGE_SIM_MEMORY_MIB", 8192, 64, 1 << 20) << 20;
  settings.threads = static_cast<int>(number("HIPIMAGE_SIM_THREADS", usable_cores(), 1, 1024));
  settings.note_after_seconds = number("HIPIMAGE_SIM_NOTE_AFTER", 20, 1, 1000000);
  require_address_space(settings.gpus.size());
  return settings;
}

}  // namespace hipimage::sim
