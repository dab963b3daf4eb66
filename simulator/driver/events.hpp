// The driver's events, on which host threads sleep until the GPU interrupts.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace hipimage::sim {

class Events {
 public:
  enum class Outcome { Signalled, TimedOut, NoSuchEvent };

  // Events that back signals have low IDs, which index ROCr's page of mailboxes and can run out.
  std::optional<uint32_t> create(bool backs_signal, bool auto_reset);
  bool destroy(uint32_t id);
  bool set(uint32_t id);
  bool reset(uint32_t id);

  // A kernel's interrupt message carries only the low bits of an ID.
  void interrupt(uint32_t partial_id);

  // Ends one wait of every thread, as a time-out: the present one, or else the next.
  void rouse();

  Outcome wait(const std::vector<uint32_t>& ids, bool for_all, uint32_t milliseconds);

 private:
  // An event that resets itself does so for each thread apart. Otherwise a thread that has found
  // its signal unchanged and is about to sleep would miss an interrupt that another sleeper takes.
  struct Event {
    bool auto_reset = false;
    uint64_t times_set = 0;
    uint64_t times_set_at_reset = 0;
    std::map<std::thread::id, uint64_t> times_seen;
  };

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<uint32_t, std::shared_ptr<Event>> events_;
  std::vector<uint32_t> free_signal_ids_;
  uint64_t times_roused_ = 0;
  uint32_t next_signal_id_ = 1;
  uint32_t next_other_id_ = 0x40000000;
};

}  // namespace hipimage::sim
