#include "code/target.hpp"

#include <algorithm>
#include <cstring>

#include "code/bytes.hpp"

namespace hipimage::detail {
namespace {

constexpr int kOldestObjectVersion = 4, kNewestObjectVersion = 6;
constexpr int kHsaAbi = 64;

struct Machine {
  Bytes name;
  uint32_t number;  // EF_AMDGPU_MACH
  Bytes members;    // of a family: how their names start
};

constexpr Machine kMachines[] = {
    {"gfx90a", 0x3f, ""},
    {"gfx942", 0x4c, ""},
    {"gfx950", 0x4f, ""},
    {"gfx1030", 0x36, ""},
    {"gfx1031", 0x37, ""},
    {"gfx1032", 0x38, ""},
    {"gfx1033", 0x39, ""},
    {"gfx1034", 0x3e, ""},
    {"gfx1035", 0x3d, ""},
    {"gfx1036", 0x45, ""},
    {"gfx1100", 0x41, ""},
    {"gfx1101", 0x46, ""},
    {"gfx1102", 0x47, ""},
    {"gfx1103", 0x44, ""},
    {"gfx1150", 0x43, ""},
    {"gfx1151", 0x4a, ""},
    {"gfx1152", 0x55, ""},
    {"gfx1153", 0x58, ""},
    {"gfx1200", 0x48, ""},
    {"gfx1201", 0x4e, ""},
    {"gfx1250", 0x49, ""},
    {"gfx1251", 0x5a, ""},
    {"gfx9-4-generic", 0x5f, "gfx94"},
    {"gfx9-4-generic", 0x5f, "gfx95"},
    {"gfx10-3-generic", 0x53, "gfx103"},
    {"gfx11-generic", 0x54, "gfx110"},
    {"gfx11-generic", 0x54, "gfx115"},
    {"gfx12-generic", 0x59, "gfx120"},
    {"gfx12-5-generic", 0x5b, "gfx125"},
};

}  // namespace

int code_object_version(const Elf64_Ehdr& header) {
  if (header.e_ident[EI_OSABI] != kHsaAbi) {
    fail_code("the code object is for a graphics driver, not for HIP (amdgcn-amd-amdhsa)");
  }
  int version = header.e_ident[EI_ABIVERSION] + 2;
  if (version < kOldestObjectVersion || version > kNewestObjectVersion) {
    fail_code("the code object has version ", version, ", and this hipimage reads ",
              kOldestObjectVersion, " to ", kNewestObjectVersion,
              "; rebuild it with -mcode-object-version=5");
  }
  return version;
}

std::vector<std::string> required_features(const Elf64_Ehdr& header, const std::string& gpu) {
  for (const Machine& machine : kMachines) {
    if ((machine.name == gpu) != (machine.number == (header.e_flags & 0xff))) {
      fail_code("the code object is damaged: its metadata is for ", gpu, ", but not its header");
    }
  }
  std::vector<std::string> features;
  for (auto [name, first_bit] : {std::pair{"sramecc", 10}, {"xnack", 8}}) {
    // 0 and 1 mean that the GPU lacks the setting, and that either will do.
    uint32_t setting = header.e_flags >> first_bit & 3;
    if (setting >= 2) features.push_back(text(name, setting == 3 ? '+' : '-'));
  }
  return features;
}

void label_for_gpu(void* code, const std::string& gpu) {
  constexpr uint32_t kFeatureFlags = 0x00ffff00;  // between the machine and the family's version
  Elf64_Ehdr header;
  std::memcpy(&header, code, sizeof header);
  for (const Machine& machine : kMachines) {
    if (machine.name == gpu) header.e_flags = (header.e_flags & kFeatureFlags) | machine.number;
  }
  std::memcpy(code, &header, sizeof header);
}

bool is_generic_for(const std::string& family, const std::string& gpu) {
  return std::any_of(std::begin(kMachines), std::end(kMachines), [&](const Machine& machine) {
    return machine.name == family && !machine.members.empty() && starts_with(gpu, machine.members);
  });
}

}  // namespace hipimage::detail
