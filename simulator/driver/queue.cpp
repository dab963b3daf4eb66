#include "driver/queue.hpp"

#include <hsa/amd_hsa_queue.h>
#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa.h>

#include <algorithm>
#include <cstddef>

#include "common/bits.hpp"
#include "common/clock.hpp"
#include "common/fault.hpp"

namespace hipimage::sim {
namespace {

using namespace std::chrono_literals;

// AMD's own packets give their kind in the third byte.
constexpr uint8_t kCommandBufferPacket = 1;
constexpr uint8_t kBarrierValuePacket = 2;

struct BarrierValuePacket {
  uint16_t header;
  uint8_t kind;
  uint8_t reserved[5];
  hsa_signal_t signal;
  int64_t value;
  int64_t mask;
  uint32_t condition;
};

amd_signal_t& signal_at(uint64_t handle) { return *reinterpret_cast<amd_signal_t*>(handle); }

int64_t value_of(hsa_signal_t signal) {
  return __atomic_load_n(&signal_at(signal.handle).value, __ATOMIC_ACQUIRE);
}

uint32_t type_of(uint16_t header) { return header & 0xff; }

}  // namespace

struct Queue::Packet {
  union {
    uint16_t header;
    hsa_kernel_dispatch_packet_t dispatch;
    hsa_barrier_and_packet_t barrier;
    BarrierValuePacket vendor;
  };
};

void Activity::notify() {
  {
    const std::lock_guard lock(mutex_);
    ++count_;
  }
  changed_.notify_all();
}

void Activity::wait(uint64_t seen_count, std::chrono::microseconds limit) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, limit, [&] { return count_ != seen_count; });
}

Queue::Queue(const Services& services, uint64_t read_index_address)
    : services_(services),
      queue_(*reinterpret_cast<amd_queue_t*>(read_index_address -
                                             offsetof(amd_queue_t, read_dispatch_id))),
      served_(start_thread("sim-queue", [this] { serve(); })) {}

Queue::~Queue() {
  stopping_ = true;
  services_.activity.notify();
  served_.wait();
}

template <class Condition>
void Queue::await(Condition condition) {
  for (auto interval = 20us; !stopping_; interval = std::min(interval * 5 / 4, 2000us)) {
    const uint64_t seen = services_.activity.count();
    if (condition()) return;
    services_.activity.wait(seen, interval);
  }
}

void Queue::serve() {
  try {
    for (uint64_t index = 0;; ++index) {
      // ROCr fills in the queue's fields after the driver has made it.
      await([&] { return __atomic_load_n(&queue_.write_dispatch_id, __ATOMIC_ACQUIRE) > index; });
      if (stopping_) return;
      auto* ring = static_cast<Packet*>(queue_.hsa_queue.base_address);
      Packet& packet = ring[index % queue_.hsa_queue.size];
      await([&] {
        return type_of(__atomic_load_n(&packet.header, __ATOMIC_ACQUIRE)) !=
               HSA_PACKET_TYPE_INVALID;
      });
      if (stopping_) return;

      const uint64_t started = gpu_ticks();
      execute(packet, index);
      if (stopping_) return;
      // Every kind of packet has its signal in the same place.
      const uint64_t signal = packet.dispatch.completion_signal.handle;
      __atomic_store_n(&packet.header, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELEASE);
      __atomic_store_n(&queue_.read_dispatch_id, index + 1, __ATOMIC_RELEASE);
      if (signal != 0) complete(signal, started);
    }
  } catch (const std::exception& error) {
    if (stopping_) return;
    end_run(error.what());
  }
}

void Queue::execute(const Packet& packet, uint64_t index) {
  switch (type_of(packet.header)) {
    case HSA_PACKET_TYPE_KERNEL_DISPATCH:
      return dispatch(packet, index);
    case HSA_PACKET_TYPE_BARRIER_AND:
      return await_barrier(packet, true);
    case HSA_PACKET_TYPE_BARRIER_OR:
      return await_barrier(packet, false);
    case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
      if (packet.vendor.kind == kBarrierValuePacket) return await_value(packet);
      // ROCr sends commands to empty the instruction caches whenever it has loaded code.
      if (packet.vendor.kind == kCommandBufferPacket) return services_.device.forget_code();
      fail("vendor packets of kind %u are not simulated", packet.vendor.kind);
    default:
      fail("AQL packets of type %u are not simulated", type_of(packet.header));
  }
}

void Queue::dispatch(const Packet& packet, uint64_t index) {
  const hsa_kernel_dispatch_packet_t& from = packet.dispatch;
  Launch launch;
  launch.kernel_object = from.kernel_object;
  launch.arguments = reinterpret_cast<uint64_t>(from.kernarg_address);
  launch.packet = reinterpret_cast<uint64_t>(&packet);
  launch.queue = reinterpret_cast<uint64_t>(&queue_);
  launch.id = index;
  launch.grid = {from.grid_size_x, from.grid_size_y, from.grid_size_z};
  launch.group = {from.workgroup_size_x, from.workgroup_size_y, from.workgroup_size_z};
  for (uint32_t axis = std::max(field(from.setup, 0, 2), 1U); axis < 3; ++axis) {
    launch.grid[axis] = launch.group[axis] = 1;
  }
  launch.shared_bytes = from.group_segment_size;
  launch.scratch_bytes = from.private_segment_size;
  launch.wants_counts = services_.stats != nullptr;
  launch.note_after_seconds = services_.note_after_seconds;
  launch.cancelled = &stopping_;

  const DispatchRecord record = run_dispatch(services_.device, launch);
  if (services_.stats) services_.stats->append(record);
}

void Queue::await_barrier(const Packet& packet, bool for_all) {
  await([&] {
    int pending = 0;
    int satisfied = 0;
    for (const hsa_signal_t signal : packet.barrier.dep_signal) {
      if (signal.handle != 0) ++(value_of(signal) == 0 ? satisfied : pending);
    }
    return pending == 0 || (!for_all && satisfied > 0);
  });
}

void Queue::await_value(const Packet& packet) {
  const BarrierValuePacket& barrier = packet.vendor;
  if (barrier.signal.handle == 0) return;
  await([&] {
    const int64_t value = value_of(barrier.signal) & barrier.mask;
    switch (barrier.condition) {
      case HSA_SIGNAL_CONDITION_EQ:
        return value == barrier.value;
      case HSA_SIGNAL_CONDITION_NE:
        return value != barrier.value;
      case HSA_SIGNAL_CONDITION_LT:
        return value < barrier.value;
      case HSA_SIGNAL_CONDITION_GTE:
        return value >= barrier.value;
      default:
        fail("a barrier packet has the unknown condition %u", barrier.condition);
    }
  });
}

void Queue::complete(uint64_t handle, uint64_t started) {
  amd_signal_t& signal = signal_at(handle);
  signal.start_ts = started;
  signal.end_ts = gpu_ticks();
  // The host may free the signal as soon as its value changes.
  const uint32_t event = signal.event_mailbox_ptr != 0 ? signal.event_id : 0;
  __atomic_fetch_sub(&signal.value, 1, __ATOMIC_ACQ_REL);
  if (event != 0) services_.events.set(event);
  services_.activity.notify();
}

}  // namespace hipimage::sim
