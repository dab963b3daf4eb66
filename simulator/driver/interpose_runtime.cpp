// Wraps some of ROCr's own functions, for what the driver's interface does not show.

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ext_image.h>

#include "common/defect.hpp"
#include "core/source_lines.hpp"
#include "driver/driver.hpp"
#include "driver/interpose.hpp"

using namespace hipimage::sim;

namespace {

constexpr const char* kRuntime = "libhsa-runtime64.so.1";

}  // namespace

// The driver sees only the large blocks from which ROCr serves small requests. Here each
// allocation gets its exact bounds, and a gap that keeps an overrun out of its neighbour.
HIPIMAGE_INTERPOSE hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool,
                                                             size_t size, uint32_t flags,
                                                             void** pointer) {
  static auto* next = original<decltype(hsa_amd_memory_pool_allocate)>(__func__, kRuntime);
  Driver* driver = Driver::running();
  if (!driver || size == 0 || size > SIZE_MAX / 2) return next(pool, size, flags, pointer);
  const hsa_status_t status = next(pool, size + AddressSpace::kGuardBytes, flags, pointer);
  if (status == HSA_STATUS_SUCCESS) {
    driver->address_space().add_extent(reinterpret_cast<uint64_t>(*pointer), size);
  }
  return status;
}

HIPIMAGE_INTERPOSE hsa_status_t hsa_amd_memory_pool_free(void* pointer) {
  static auto* next = original<decltype(hsa_amd_memory_pool_free)>(__func__, kRuntime);
  if (Driver* driver = Driver::running()) {
    driver->address_space().remove_extent(reinterpret_cast<uint64_t>(pointer));
  }
  return next(pointer);
}

// HIP asks to spin while it waits, which here would take a core from the GPU that it waits for.
HIPIMAGE_INTERPOSE hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal,
                                                                hsa_signal_condition_t condition,
                                                                hsa_signal_value_t value,
                                                                uint64_t timeout,
                                                                hsa_wait_state_t state) {
  static auto* next = original<decltype(hsa_signal_wait_scacquire)>(__func__, kRuntime);
  if (Driver* driver = Driver::running()) {
    driver->activity().notify();
    state = HSA_WAIT_STATE_BLOCKED;
  }
  return next(signal, condition, value, timeout, state);
}

// ROCr 6.3's thread for handlers looks for new ones, then marks itself as waiting, and sleeps
// without looking again. A handler that comes in between does not wake it, and hipStreamSynchronize
// then waits for ever.
HIPIMAGE_INTERPOSE hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal,
                                                             hsa_signal_condition_t condition,
                                                             hsa_signal_value_t value,
                                                             hsa_amd_signal_handler handler,
                                                             void* argument) {
  static auto* next = original<decltype(hsa_amd_signal_async_handler)>(__func__, kRuntime);
  const hsa_status_t status = next(signal, condition, value, handler, argument);
  if (Driver* driver = Driver::running()) driver->events().rouse();
  return status;
}

HIPIMAGE_INTERPOSE hsa_status_t hsa_code_object_reader_create_from_memory(
    const void* code, size_t bytes, hsa_code_object_reader_t* reader) {
  static auto* next =
      original<decltype(hsa_code_object_reader_create_from_memory)>(__func__, kRuntime);
  const hsa_status_t status = next(code, bytes, reader);
  if (status == HSA_STATUS_SUCCESS && Driver::running())
    keep_line_tables({static_cast<const char*>(code), bytes});
  return status;
}

// As if this GPU kept a sampler's fields elsewhere. The handle points at the descriptor.
HIPIMAGE_INTERPOSE hsa_status_t hsa_ext_sampler_create(hsa_agent_t agent,
                                                       const hsa_ext_sampler_descriptor_t* wanted,
                                                       hsa_ext_sampler_t* sampler) {
  static auto* next = original<decltype(hsa_ext_sampler_create)>(__func__, kRuntime);
  const hsa_status_t status = next(agent, wanted, sampler);
  if (status == HSA_STATUS_SUCCESS && Driver::running() && has_defect("descriptor")) {
    *reinterpret_cast<uint32_t*>(sampler->handle) ^= 1;
  }
  return status;
}
