#include "doctor/doctor.hpp"

#include "doctor/driver.hpp"
#include "doctor/gpu_tests.hpp"
#include "doctor/toolchain.hpp"
#include "fail.hpp"
#include "nvidia.hpp"

namespace hipimage::tool {
namespace {

constexpr int kFailedStatus = 1, kNoGpuStatus = 3;

// What stops one step is a finding, and the report goes on.
template <class Step>
void reporting_errors(const char* name, Report& report, Step step) {
  try {
    step();
  } catch (const Error& error) {
    report.add({name, Status::Failed, detail::cause_of(error),
                "Follow the message, and the remedies under Toolchain."});
  }
}

std::vector<Device> examine_gpus(const DoctorOptions& options, bool is_simulated, Report& report) {
  report.start_section(is_simulated ? "GPUs (simulated)" : "GPUs");
  examine_environment(report);
  std::vector<Device> devices;
  auto add_devices = [&](const Words& gpus) {
    reporting_errors("runtime", report, [&] {
      for (Device& device : find_devices(stack_for_gpus(gpus), options, report)) {
        devices.push_back(std::move(device));
      }
    });
  };
  if (is_simulated || examine_driver(report)) add_devices({});
  if (is_simulated) return devices;
  if (Words nvidia = installed_nvidia_gpus(); !nvidia.empty()) {
    add_devices({nvidia.front()});
  } else if (std::error_code missing; std::filesystem::exists("/dev/nvidiactl", missing)) {
    report.add({"NVIDIA", Status::Warning, "its driver is loaded, but hipimage cannot use a GPU",
                has_cuda_stack()
                    ? "See what `nvidia-smi` says. CUDA 13 needs driver 580 or later."
                    : "Install CUDA 13, and build hipimage with -DHIPIMAGE_NVIDIA=ON."});
  }
  return devices;
}

}  // namespace

int doctor(const DoctorOptions& options, std::ostream& out) {
  const char* inherited = std::getenv("HIPIMAGE_SIM_GPU");
  bool is_simulated = !options.simulated.empty() || (inherited != nullptr && *inherited != '\0');
  Report report(options.as_json, out);
  examine_toolchain(report);
  std::vector<Device> devices = examine_gpus(options, is_simulated, report);
  bool lacks_gpu = devices.empty() && report.count(Status::Failed) == 0;
  if (lacks_gpu) {
    report.add({"GPU", Status::Warning, "this machine has none that hipimage can test",
                "Run programs on a simulated one with `hipimage run --sim GPU -- PROGRAM`, and "
                "test that with `hipimage doctor --sim GPU`."});
  }
  for (const Device& device : devices) {
    reporting_errors("self-test", report, [&] { test_device(device, options, report); });
  }

  int failures = report.count(Status::Failed);
  int status = failures > 0 ? kFailedStatus : lacks_gpu ? kNoGpuStatus : 0;
  report.finish(status,
                detail::text(lacks_gpu ? "No GPU was tested. " : "", "Failures: ", failures,
                             ". Warnings: ", report.count(Status::Warning), '.',
                             is_simulated ? " A simulated GPU says nothing about hardware." : ""));
  return status;
}

}  // namespace hipimage::tool
