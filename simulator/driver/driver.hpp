// The stand-in for the kernel's compute driver: it answers the ioctls of /dev/kfd.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "core/address_space.hpp"
#include "core/device.hpp"
#include "driver/allocator.hpp"
#include "driver/events.hpp"
#include "driver/queue.hpp"
#include "driver/settings.hpp"
#include "driver/stats_file.hpp"
#include "driver/topology.hpp"

struct kfd_ioctl_create_queue_args;
struct kfd_ioctl_create_event_args;
struct kfd_ioctl_wait_events_args;
struct kfd_ioctl_get_process_apertures_new_args;

namespace hipimage::sim {

class Driver {
 public:
  // Starts the driver on first use. Null, after one message, if the settings are bad.
  static Driver* start();
  // Null until it has started.
  static Driver* running();

  const Settings& settings() const { return settings_; }
  const Topology& topology() const { return topology_; }
  AddressSpace& address_space() { return space_; }
  Events& events() { return events_; }
  Activity& activity() { return activity_; }
  int open_device_node() const { return allocator_.open_device_node(); }

  // Returns zero or an errno value.
  int control(unsigned long request, void* argument);

 private:
  explicit Driver(Settings settings);

  int answer(unsigned long request, void* argument);
  int gpu_index(uint32_t gpu_id) const;
  int get_apertures(kfd_ioctl_get_process_apertures_new_args& request) const;
  int create_queue(kfd_ioctl_create_queue_args& request);
  int destroy_queue(uint32_t id);
  int create_event(kfd_ioctl_create_event_args& request);
  int wait_for_events(kfd_ioctl_wait_events_args& request);
  template <class Request>
  int set_reachable(Request& request, bool reachable);

  Settings settings_;
  Topology topology_;
  AddressSpace space_;
  Allocator allocator_;
  Events events_;
  Activity activity_;
  ThreadPool helpers_;
  std::unique_ptr<StatsFile> stats_;
  std::deque<Device> devices_;

  std::mutex queues_mutex_;
  std::map<uint32_t, std::unique_ptr<Queue>> queues_;
  uint32_t next_queue_id_ = 0;
};

}  // namespace hipimage::sim
