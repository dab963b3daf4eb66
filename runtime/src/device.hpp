// The HIP devices, and HIP's errors.
#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>
#include <string>

#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

// Throws unless `status` is success. `doing` continues "HIP failed to".
void check_hip(hipError_t status, const char* doing);
// The status for which it last threw on this thread.
hipError_t last_hip_failure();

int current_device();
int device_count();
// Such as gfx1201.
const std::string& gpu_of(int device);
// With its settings, such as gfx942:sramecc+:xnack-.
const std::string& target_of(int device);
std::optional<Generation> generation_of_gpu(const std::string& gpu);
// Throws if the device is of none that we support.
Generation generation_of(int device);

// Throws if work on `device` cannot be queued on the stream.
void check_stream(hipStream_t stream, int device);
bool is_capturing(hipStream_t stream);

// Waits for all the device's queued work, as hipFree does. hipDeviceSynchronize would end a
// capture.
void wait_for_device(int device);

// Throws if the stream is being captured and this HIP would run the launch at once instead.
void launch_function(hipFunction_t function, dim3 grid, dim3 block, size_t shared_bytes,
                     hipStream_t stream, void** arguments, const std::string& name);

// Makes a device current until the end of the scope.
class OnDevice {
 public:
  explicit OnDevice(int device);
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice();

 private:
  int previous_;
  int device_;
};

// Until the end of the scope, this thread may allocate and load although some stream is being
// captured. None of its work may go to that stream.
class BesideCaptures {
 public:
  BesideCaptures() { (void)hipThreadExchangeStreamCaptureMode(&mode_); }
  BesideCaptures(const BesideCaptures&) = delete;
  BesideCaptures& operator=(const BesideCaptures&) = delete;
  ~BesideCaptures() { (void)hipThreadExchangeStreamCaptureMode(&mode_); }

 private:
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

// For destructors, which have nobody to report a failure to.
template <class Action>
void quietly_on_device(int device, Action action) noexcept {
  int previous = device;
  if (hipGetDevice(&previous) != hipSuccess || hipSetDevice(device) != hipSuccess) return;
  action();
  (void)hipSetDevice(previous);
}

}  // namespace hipimage::detail
