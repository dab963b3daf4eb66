#include "doctor/workarounds.hpp"

#include "child.hpp"
#include "code/code_file.hpp"
#include "code/code_object.hpp"
#include "code/elf_file.hpp"
#include "installation.hpp"
#include "temporary_folder.hpp"

namespace hipimage::tool {
namespace {

using detail::starts_with;
using detail::text;
using Instructions = std::vector<uint32_t>;

// self_test/hazards.hip describes both faults.
bool waits_for_scalar_writes(const Instructions& code) {
  constexpr uint32_t kWaitAlu = 0xbf88;
  return std::any_of(code.begin(), code.end(),
                     [](uint32_t word) { return word >> 16 == kWaitAlu; });
}

bool waits_between_samples(const Instructions& code) {
  constexpr uint32_t kImageEncoding = 0x3c, kWaitcnt = 0xbf89;
  const auto is_sample = [](uint32_t word) { return word >> 26 == kImageEncoding; };
  const auto first = std::find_if(code.begin(), code.end(), is_sample);
  if (first == code.end()) return false;
  const auto second = std::find_if(first + 1, code.end(), is_sample);
  return std::any_of(first, second, [](uint32_t word) { return word >> 16 == kWaitcnt; });
}

struct Fault {
  const char* effect;
  int mended_in_llvm;
  bool (*is_avoided)(const Instructions&);
};

std::optional<Fault> fault_of(const std::string& gpu) {
  if (starts_with(gpu, "gfx120")) {
    return Fault{"read a stale scalar register", 20, waits_for_scalar_writes};
  }
  if (contains({"gfx1150", "gfx1151", "gfx1152"}, gpu)) {
    return Fault{"get the texel of an earlier sample", 21, waits_between_samples};
  }
  return std::nullopt;
}

Instructions instructions_in(const std::string& file) {
  const std::string bytes = detail::read_code_file(file);
  const std::vector<detail::CodeObject> objects = detail::read_code_objects(bytes);
  const detail::Bytes code = detail::ElfFile(objects.front().bytes).section(".text");
  return detail::ByteReader(code).read_list<uint32_t>(code.size() / sizeof(uint32_t), "the code");
}

// AMD's releases 7.9 and 7.10 branched off before the mend.
bool miscounts_gfx1151_registers(const Stack& stack) {
  const std::pair<int, int> version = hip_version_of(stack);
  return version < std::pair(7, 2) || version == std::pair(7, 9) || version == std::pair(7, 10);
}

}  // namespace

void examine_workarounds(const Device& device, const Words& hiprtc, const DoctorOptions& options,
                         Report& report) {
  if (device.gpu == "gfx1151" && miscounts_gfx1151_registers(*device.stack)) {
    report.add(
        {kWorkaroundsCheck, Status::Warning,
         text("HIP ", device.stack->hip_version,
              " is too old for gfx1151: its ROCr miscounts the GPU's registers, and crashes"),
         "Use ROCm 7.2, or 7.11 or later, with a kernel whose amdgpu driver reports "
         "cwsr_size."});
  }
  const std::optional<Fault> fault = fault_of(device.gpu);
  if (!fault) {
    return report.add({kWorkaroundsCheck, Status::Skipped, "we know of none that this GPU needs"});
  }

  const TemporaryFolder folder;
  const std::string source = library_file("self_test/hazards.hip"), code = folder.file("probe.co");
  const auto examine = [&](const std::string& name, Words command, const Words& arguments,
                           const std::string& remedy) {
    append(command, arguments);
    const Outcome outcome = run_to_end(command, options.time_limit());
    if (!outcome.failure.empty()) {
      report.add({kWorkaroundsCheck, Status::Skipped, text(name, " cannot build for this GPU")});
    } else if (fault->is_avoided(instructions_in(code))) {
      report.add({kWorkaroundsCheck, Status::Ok, text(name, " avoids this GPU's known fault")});
    } else {
      report.add({kWorkaroundsCheck, Status::Warning,
                  text("a kernel from ", name, " may ", fault->effect, " on this GPU"), remedy});
    }
  };
  const Words arguments = {
      "--offload-arch=" + device.gpu, "--genco", "-nogpuinc", source, "-o", code};
  const std::string newer = text("a ROCm with LLVM ", fault->mended_in_llvm, " or later.");
  examine(
      "`hipimage cc`", {installation_folder() / "bin/hipimage", "cc"}, arguments,
      "Run scripts/setup, which installs a newer clang, and build hipimage again. Or use " + newer);
  if (const auto hipcc = find_on_path("hipcc")) {
    examine(*hipcc, {*hipcc}, arguments, "Build with `hipimage cc`, or use " + newer);
  }
  examine("hiprtc", hiprtc, {device.gpu, source, code},
          "Build such kernels ahead of time with `hipimage cc --genco`, or use " + newer);
}

}  // namespace hipimage::tool
