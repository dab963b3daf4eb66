#include "common/gpu_model.hpp"

#include <string>

#include "common/fault.hpp"
#include "common/text.hpp"

namespace hipimage::sim {
namespace {

constexpr GpuModel kModels[] = {
#define HIPIMAGE_SIMULATED_GPU(name, generation, ...) {#name, Generation::generation, __VA_ARGS__},
#include "gpus.def"
#undef HIPIMAGE_SIMULATED_GPU
};

const GpuModel& find_model(std::string_view name) {
  std::string known;
  for (const GpuModel& model : kModels) {
    if (name == model.name) return model;
    known += std::string(" ") + model.name;
  }
  fail("there is no simulated GPU named `%s`; the choices are%s", std::string(name).c_str(),
       known.c_str());
}

}  // namespace

std::vector<GpuModel> parse_gpu_list(std::string_view names) {
  std::vector<GpuModel> models;
  for (std::string_view name : split(names, ',')) models.push_back(find_model(name));
  return models;
}

}  // namespace hipimage::sim
