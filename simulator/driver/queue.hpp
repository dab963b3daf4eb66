// The command processor: a thread for each queue, which takes AQL packets from its ring in order.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <future>
#include <mutex>

#include "core/device.hpp"
#include "driver/events.hpp"
#include "driver/stats_file.hpp"

struct amd_queue_s;

namespace hipimage::sim {

// A doorbell is a plain store, which wakes no thread. So queues poll, at growing intervals, and
// whatever makes new work likely cuts the interval short.
class Activity {
 public:
  void notify();
  uint64_t count() const { return count_; }
  void wait(uint64_t seen_count, std::chrono::microseconds limit);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<uint64_t> count_{0};
};

class Queue {
 public:
  struct Services {
    Device& device;
    Events& events;
    Activity& activity;
    StatsFile* stats;
    int64_t note_after_seconds;
  };

  Queue(const Services& services, uint64_t read_index_address);
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

 private:
  struct Packet;

  void serve();
  void execute(const Packet& packet, uint64_t index);
  void dispatch(const Packet& packet, uint64_t index);
  void await_barrier(const Packet& packet, bool for_all);
  void await_value(const Packet& packet);
  void complete(uint64_t signal, uint64_t started);

  template <class Condition>
  void await(Condition condition);

  Services services_;
  amd_queue_s& queue_;
  std::atomic<bool> stopping_{false};
  std::future<void> served_;
};

}  // namespace hipimage::sim
