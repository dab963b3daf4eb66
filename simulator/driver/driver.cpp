#include "driver/driver.hpp"

#include <linux/kfd_ioctl.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <utility>

#include "common/clock.hpp"
#include "common/fault.hpp"
#include "driver/dma_buf.hpp"

namespace hipimage::sim {
namespace {

// The last version without the debugger's interface. ROCr then takes errors from its queues.
constexpr uint32_t kInterfaceMinorVersion = 11;

std::atomic<Driver*> g_running{nullptr};

template <class Request>
Request& as(void* argument) {
  return *static_cast<Request*>(argument);
}

int status_of(bool found) { return found ? 0 : EINVAL; }

// It counts as the first GPU's.
int describe_dma_buf(kfd_ioctl_get_dmabuf_info_args& request) {
  const std::optional<DmaBuf> buffer = DmaBuf::of(int(request.dmabuf_fd));
  if (!buffer) return EINVAL;
  const size_t room = std::exchange(request.metadata_size, 4 * buffer->metadata.size());
  request.size = buffer->bytes;
  request.gpu_id = kFirstGpuId;
  request.flags = KFD_IOC_ALLOC_MEM_FLAGS_VRAM;
  if (request.metadata_ptr == 0) return 0;
  if (room < request.metadata_size) return EINVAL;
  std::copy(buffer->metadata.begin(), buffer->metadata.end(),
            reinterpret_cast<uint32_t*>(request.metadata_ptr));
  return 0;
}

}  // namespace

Driver* Driver::start() {
  // Never destroyed: the runtime calls the driver from its own exit handlers.
  static Driver* const driver = []() -> Driver* {
    try {
      return g_running = new Driver(read_settings());
    } catch (const std::exception& error) {
      report(error.what());
      return nullptr;
    }
  }();
  return driver;
}

Driver* Driver::running() { return g_running; }

Driver::Driver(Settings settings)
    : settings_(std::move(settings)),
      topology_(settings_),
      allocator_(space_, settings_.gpus.size(), settings_.device_bytes),
      helpers_(settings_.threads - 1) {
  if (!settings_.stats_path.empty()) stats_ = std::make_unique<StatsFile>(settings_.stats_path);
  for (const GpuModel& model : settings_.gpus) {
    devices_.emplace_back(model, static_cast<int>(devices_.size()), space_, helpers_,
                          [this](uint32_t id) { events_.interrupt(id); });
  }
}

int Driver::gpu_index(uint32_t gpu_id) const {
  if (gpu_id - kFirstGpuId >= devices_.size()) fail("the runtime named an unknown GPU, %u", gpu_id);
  return static_cast<int>(gpu_id - kFirstGpuId);
}

int Driver::control(unsigned long request, void* argument) {
  try {
    return answer(request, argument);
  } catch (const std::exception& error) {
    report(error.what());
    return EINVAL;
  }
}

// Requests are told apart by number alone, since their structures grow with the kernel's version.
int Driver::answer(unsigned long request, void* argument) {
  switch (_IOC_NR(request)) {
    case _IOC_NR(AMDKFD_IOC_GET_VERSION):
      as<kfd_ioctl_get_version_args>(argument) = {1, kInterfaceMinorVersion};
      return 0;
    case _IOC_NR(AMDKFD_IOC_GET_PROCESS_APERTURES_NEW):
      return get_apertures(as<kfd_ioctl_get_process_apertures_new_args>(argument));
    case _IOC_NR(AMDKFD_IOC_GET_CLOCK_COUNTERS): {
      auto& clocks = as<kfd_ioctl_get_clock_counters_args>(argument);
      clocks.cpu_clock_counter = clocks.system_clock_counter = host_ticks();
      clocks.gpu_clock_counter = to_gpu_ticks(clocks.system_clock_counter);
      clocks.system_clock_freq = kHostTicksPerSecond;
      return 0;
    }
    case _IOC_NR(AMDKFD_IOC_GET_TILE_CONFIG): {
      auto& tiling = as<kfd_ioctl_get_tile_config_args>(argument);
      tiling.gb_addr_config = settings_.gpus[gpu_index(tiling.gpu_id)].gb_addr_config;
      tiling.num_tile_configs = tiling.num_macro_tile_configs = 0;
      return 0;
    }
    case _IOC_NR(AMDKFD_IOC_SET_XNACK_MODE): {
      auto& mode = as<kfd_ioctl_set_xnack_mode_args>(argument);
      if (mode.xnack_enabled > 0) return EPERM;
      mode.xnack_enabled = 0;
      return 0;
    }

    case _IOC_NR(AMDKFD_IOC_ALLOC_MEMORY_OF_GPU): {
      auto& allocation = as<kfd_ioctl_alloc_memory_of_gpu_args>(argument);
      return allocator_.allocate(gpu_index(allocation.gpu_id), allocation);
    }
    case _IOC_NR(AMDKFD_IOC_GET_DMABUF_INFO):
      return describe_dma_buf(as<kfd_ioctl_get_dmabuf_info_args>(argument));
    case _IOC_NR(AMDKFD_IOC_IMPORT_DMABUF): {
      auto& import = as<kfd_ioctl_import_dmabuf_args>(argument);
      const std::optional<DmaBuf> buffer = DmaBuf::of(int(import.dmabuf_fd));
      import.handle = import.va_addr;
      return buffer ? allocator_.import(gpu_index(import.gpu_id), import.va_addr,
                                        int(import.dmabuf_fd), buffer->bytes)
                    : EINVAL;
    }
    case _IOC_NR(AMDKFD_IOC_FREE_MEMORY_OF_GPU):
      return allocator_.free(as<kfd_ioctl_free_memory_of_gpu_args>(argument).handle);
    case _IOC_NR(AMDKFD_IOC_MAP_MEMORY_TO_GPU):
      return set_reachable(as<kfd_ioctl_map_memory_to_gpu_args>(argument), true);
    case _IOC_NR(AMDKFD_IOC_UNMAP_MEMORY_FROM_GPU):
      return set_reachable(as<kfd_ioctl_unmap_memory_from_gpu_args>(argument), false);
    case _IOC_NR(AMDKFD_IOC_AVAILABLE_MEMORY): {
      auto& memory = as<kfd_ioctl_get_available_memory_args>(argument);
      memory.available = allocator_.available_bytes(gpu_index(memory.gpu_id));
      return 0;
    }

    case _IOC_NR(AMDKFD_IOC_CREATE_QUEUE):
      return create_queue(as<kfd_ioctl_create_queue_args>(argument));
    case _IOC_NR(AMDKFD_IOC_DESTROY_QUEUE):
      return destroy_queue(as<kfd_ioctl_destroy_queue_args>(argument).queue_id);

    case _IOC_NR(AMDKFD_IOC_CREATE_EVENT):
      return create_event(as<kfd_ioctl_create_event_args>(argument));
    case _IOC_NR(AMDKFD_IOC_DESTROY_EVENT):
      return status_of(events_.destroy(as<kfd_ioctl_destroy_event_args>(argument).event_id));
    case _IOC_NR(AMDKFD_IOC_SET_EVENT):
      activity_.notify();
      return status_of(events_.set(as<kfd_ioctl_set_event_args>(argument).event_id));
    case _IOC_NR(AMDKFD_IOC_RESET_EVENT):
      return status_of(events_.reset(as<kfd_ioctl_reset_event_args>(argument).event_id));
    case _IOC_NR(AMDKFD_IOC_WAIT_EVENTS):
      return wait_for_events(as<kfd_ioctl_wait_events_args>(argument));

    // These tune caches, priorities and handlers, of which the simulator has none.
    case _IOC_NR(AMDKFD_IOC_ACQUIRE_VM):
    case _IOC_NR(AMDKFD_IOC_SET_MEMORY_POLICY):
    case _IOC_NR(AMDKFD_IOC_SET_SCRATCH_BACKING_VA):
    case _IOC_NR(AMDKFD_IOC_SET_TRAP_HANDLER):
    case _IOC_NR(AMDKFD_IOC_UPDATE_QUEUE):
    case _IOC_NR(AMDKFD_IOC_SET_CU_MASK):
      return 0;
    default:
      return EINVAL;
  }
}

int Driver::get_apertures(kfd_ioctl_get_process_apertures_new_args& request) const {
  auto* apertures =
      reinterpret_cast<kfd_process_device_apertures*>(request.kfd_process_device_apertures_ptr);
  const uint32_t filled = std::min<uint32_t>(request.num_of_nodes, devices_.size());
  for (uint32_t index = 0; index < filled; ++index) {
    kfd_process_device_apertures& each = apertures[index];
    each.lds_base = kSharedAperture;
    each.lds_limit = kSharedAperture + kApertureBytes - 1;
    each.scratch_base = kPrivateAperture;
    each.scratch_limit = kPrivateAperture + kApertureBytes - 1;
    each.gpuvm_base = 0x10000;
    each.gpuvm_limit = (uint64_t{1} << 47) - 1;
    each.gpu_id = kFirstGpuId + index;
  }
  request.num_of_nodes = request.num_of_nodes == 0 ? devices_.size() : filled;
  return 0;
}

template <class Request>
int Driver::set_reachable(Request& request, bool reachable) {
  const auto* ids = reinterpret_cast<const uint32_t*>(request.device_ids_array_ptr);
  for (; request.n_success < request.n_devices; ++request.n_success) {
    const int gpu = gpu_index(ids[request.n_success]);
    if (const int error = allocator_.set_reachable(request.handle, gpu, reachable)) return error;
  }
  return 0;
}

int Driver::create_queue(kfd_ioctl_create_queue_args& request) {
  if (request.queue_type != KFD_IOC_QUEUE_TYPE_COMPUTE_AQL) {
    fail("only AQL queues are simulated; set HSA_ENABLE_SDMA=0");
  }
  Device& device = devices_[gpu_index(request.gpu_id)];
  device.load_disassembler();
  const std::lock_guard lock(queues_mutex_);
  request.queue_id = next_queue_id_++;
  request.doorbell_offset = request.queue_id * sizeof(uint64_t) % Allocator::kDoorbellBytes;
  queues_[request.queue_id] = std::make_unique<Queue>(
      Queue::Services{device, events_, activity_, stats_.get(), settings_.note_after_seconds},
      request.read_pointer_address);
  return 0;
}

int Driver::destroy_queue(uint32_t id) {
  const std::lock_guard lock(queues_mutex_);
  return status_of(queues_.erase(id) != 0);
}

int Driver::create_event(kfd_ioctl_create_event_args& request) {
  const bool backs_signal =
      request.event_type == KFD_IOC_EVENT_SIGNAL || request.event_type == KFD_IOC_EVENT_DEBUG_EVENT;
  const std::optional<uint32_t> id = events_.create(backs_signal, request.auto_reset != 0);
  if (!id) return ENOMEM;
  request.event_id = request.event_trigger_data = request.event_slot_index = *id;
  // The runtime has its own page of mailboxes, and takes any offset but zero as leave to use it.
  request.event_page_offset = backs_signal ? 1 : 0;
  return 0;
}

int Driver::wait_for_events(kfd_ioctl_wait_events_args& request) {
  const auto* data = reinterpret_cast<const kfd_event_data*>(request.events_ptr);
  std::vector<uint32_t> ids(request.num_events);
  for (size_t i = 0; i < ids.size(); ++i) ids[i] = data[i].event_id;
  activity_.notify();
  const Events::Outcome outcome = events_.wait(ids, request.wait_for_all != 0, request.timeout);
  request.wait_result = outcome == Events::Outcome::Signalled ? KFD_IOC_WAIT_RESULT_COMPLETE
                                                              : KFD_IOC_WAIT_RESULT_TIMEOUT;
  return status_of(outcome != Events::Outcome::NoSuchEvent);
}

}  // namespace hipimage::sim
