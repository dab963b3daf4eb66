#include "device.hpp"

#include <vector>

#include "drop_in/hips_own.hpp"
#include "fail.hpp"

namespace hipimage::detail {
namespace {

struct Gpu {
  std::string name, target;
};

thread_local hipError_t g_last_failure = hipErrorUnknown;

// libhipimage_drop_in may have taken the function's name, and its stand-in asks us for the GPU.
hipError_t describe_gpu(hipDeviceProp_t* properties, int device) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return hipGetDeviceProperties(properties, device);
#elif defined(hipGetDeviceProperties)
  return HIPS_OWN(hipGetDevicePropertiesR0600)(properties, device);
#else
  return HIPS_OWN(hipGetDeviceProperties)(properties, device);
#endif
}

std::vector<Gpu> find_gpus() {
  int count = 0;
  check_hip(hipGetDeviceCount(&count), "list the GPUs");
  std::vector<Gpu> gpus;
  for (int device = 0; device < count; ++device) {
    // Later versions of HIP fill a longer struct than older headers declare.
    struct {
      hipDeviceProp_t known;
      char room[1024];
    } properties = {};
    check_hip(describe_gpu(&properties.known, device), "describe a GPU");
    std::string target = properties.known.gcnArchName;
    gpus.push_back({target.substr(0, target.find(':')), target});
  }
  return gpus;
}

// Never destroyed, so that images in static variables can outlive main.
const std::vector<Gpu>& gpus() {
  static const auto* gpus = new std::vector<Gpu>(find_gpus());
  return *gpus;
}

// Such a stream is that of whichever device is current. Older headers lack hipStreamLegacy.
bool is_default(hipStream_t stream) {
  constexpr uintptr_t kLegacy = 1;
  return stream == nullptr || stream == hipStreamPerThread ||
         reinterpret_cast<uintptr_t>(stream) == kLegacy;
}

}  // namespace

void check_hip(hipError_t status, const char* doing) {
  if (status == hipSuccess) return;
  g_last_failure = status;
  // The exception reports it, so the user's next hipGetLastError should not.
  (void)hipGetLastError();
#if defined(__HIP_PLATFORM_NVIDIA__)
  if (status == hipErrorNoDevice || status == hipErrorInsufficientDriver) {
    fail_with(ErrorKind::Hip, "this program was built for NVIDIA's GPUs, and CUDA finds ",
              status == hipErrorNoDevice ? "none" : "no driver for CUDA 13 (580 or later)",
              "; for an AMD GPU or the simulator, build it with --offload-arch=gfx...");
  }
#endif
  if (int count = 0; status == hipErrorNoDevice ||
                     (status == hipErrorInvalidDevice && hipGetDeviceCount(&count) != hipSuccess)) {
    fail_with(
        ErrorKind::Hip,
        "HIP finds no AMD GPU; to simulate one, start the program with "
        "`hipimage run --sim GPU -- PROGRAM`",
        HIPIMAGE_RUNTIME_HIP_MAJOR < 6
            ? ". HIP 5 does not know gfx11, gfx12 or gfx942; build for those with `hipimage cc`"
            : "");
  }
  fail_with(status == hipErrorOutOfMemory ? ErrorKind::OutOfMemory : ErrorKind::Hip,
            "HIP failed to ", doing, ": ", hipGetErrorName(status));
}

hipError_t last_hip_failure() { return g_last_failure; }

int current_device() {
  if (device_count() == 1) return 0;  // spares each launch a HIP call
  int device = 0;
  check_hip(hipGetDevice(&device), "find the current device");
  return device;
}

int device_count() { return int(gpus().size()); }

const std::string& gpu_of(int device) {
  if (device < 0 || device >= device_count()) {
    fail("device is ", device, ", but must be from 0 to ", device_count() - 1);
  }
  return gpus()[device].name;
}

const std::string& target_of(int device) { return gpus().at(device).target; }

std::optional<Generation> generation_of_gpu(const std::string& gpu) {
  std::string_view family = std::string_view(gpu).substr(0, gpu.size() - 1);
  if (family == "gfx103") return Generation::Gfx10_3;
  if (family == "gfx110" || family == "gfx115") return Generation::Gfx11;
  if (family == "gfx120") return Generation::Gfx12;
  if (gpu == "gfx90a" || family == "gfx94" || gpu == "gfx950" || family == "gfx125") {
    return Generation::Instinct;
  }
  if (gpu.rfind("sm_", 0) == 0) return Generation::Nvidia;
  return std::nullopt;
}

Generation generation_of(int device) {
  std::optional<Generation> generation = generation_of_gpu(gpu_of(device));
  if (!generation) {
    fail_with(ErrorKind::Unsupported, "device ", device, " is a ", gpu_of(device),
              ", and images need a Radeon of the gfx10.3, gfx11 or gfx12 generation, or an "
              "Instinct from gfx90a on");
  }
  return *generation;
}

void check_stream(hipStream_t stream, int device) {
  if (is_default(stream) || device_count() == 1) return;
#if defined(__HIP_PLATFORM_NVIDIA__)
  if (is_capturing(stream)) return;  // asking for its device would end the capture with an error
#endif
  int own = hipGetStreamDeviceId(stream);
  if (own != device) {
    fail("the stream belongs to device ", own, ", but the work is for device ", device);
  }
}

bool is_capturing(hipStream_t stream) {
  if (stream == nullptr) return false;
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  check_hip(hipStreamIsCapturing(stream, &status), "query a stream");
  return status != hipStreamCaptureStatusNone;
}

void wait_for_device(int device) {
  const OnDevice on_device(device);
  const BesideCaptures beside_captures;
  void* memory = nullptr;
  check_hip(hipMalloc(&memory, 1) == hipSuccess ? hipFree(memory) : hipDeviceSynchronize(),
            "wait for the device");
}

void launch_function(hipFunction_t function, dim3 grid, dim3 block, size_t shared_bytes,
                     hipStream_t stream, void** arguments, const std::string& name) {
  if (HIPIMAGE_RUNTIME_HIP_MAJOR < 6 && is_capturing(stream)) {
    fail_with(ErrorKind::Unsupported, "HIP 5 cannot capture `", name,
              "` in a graph, and would run it at once; use ROCm 6.3 or later");
  }
  if (shared_bytes > UINT32_MAX) {  // HIP would drop the high bits
    fail("kernel `", name, "`: no GPU has ", shared_bytes, " bytes of shared memory");
  }
  hipError_t status = hipModuleLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y,
                                            block.z, shared_bytes, stream, arguments, nullptr);
  if (status == hipSuccess) return;
  check_hip(status, text("launch `", name, "` with ", grid.x, 'x', grid.y, 'x', grid.z,
                         " blocks of ", block.x, 'x', block.y, 'x', block.z, " threads and ",
                         shared_bytes, " bytes of dynamic shared memory")
                        .c_str());
}

OnDevice::OnDevice(int device) : previous_(current_device()), device_(device) {
  if (device_ != previous_) check_hip(hipSetDevice(device_), "select a device");
}

OnDevice::~OnDevice() {
  if (device_ != previous_) (void)hipSetDevice(previous_);
}

}  // namespace hipimage::detail
