#include "driver/events.hpp"

#include <linux/kfd_ioctl.h>

#include <algorithm>
#include <chrono>

namespace hipimage::sim {

std::optional<uint32_t> Events::create(bool backs_signal, bool auto_reset) {
  const std::lock_guard lock(mutex_);
  uint32_t id = 0;
  if (!backs_signal) {
    id = next_other_id_++;
  } else if (!free_signal_ids_.empty()) {
    id = free_signal_ids_.back();
    free_signal_ids_.pop_back();
  } else if (next_signal_id_ < KFD_SIGNAL_EVENT_LIMIT) {
    id = next_signal_id_++;
  } else {
    return std::nullopt;
  }
  events_[id] = std::make_shared<Event>();
  events_[id]->auto_reset = auto_reset;
  return id;
}

bool Events::destroy(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = events_.find(id);
  if (found == events_.end()) return false;
  ++found->second->times_set;
  changed_.notify_all();
  events_.erase(found);
  if (id < KFD_SIGNAL_EVENT_LIMIT) free_signal_ids_.push_back(id);
  return true;
}

bool Events::set(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = events_.find(id);
  if (found == events_.end()) return false;
  ++found->second->times_set;
  changed_.notify_all();
  return true;
}

bool Events::reset(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = events_.find(id);
  if (found != events_.end()) found->second->times_set_at_reset = found->second->times_set;
  return found != events_.end();
}

void Events::interrupt(uint32_t partial_id) {
  // Waking too many does no harm: a waiter looks at its signal's value again.
  for (uint32_t id = partial_id & 0xff; id < KFD_SIGNAL_EVENT_LIMIT; id += 0x100) set(id);
}

void Events::rouse() {
  const std::lock_guard lock(mutex_);
  ++times_roused_;
  changed_.notify_all();
}

Events::Outcome Events::wait(const std::vector<uint32_t>& ids, bool for_all,
                             uint32_t milliseconds) {
  struct Watch {
    std::shared_ptr<Event> event;
    uint64_t awaited_count;
  };
  std::unique_lock lock(mutex_);
  if (std::any_of(ids.begin(), ids.end(), [&](uint32_t id) { return events_.count(id) == 0; })) {
    return Outcome::NoSuchEvent;
  }
  std::vector<Watch> watches;
  for (const uint32_t id : ids) {
    const std::shared_ptr<Event>& event = events_[id];
    const uint64_t seen = event->times_seen[std::this_thread::get_id()];
    watches.push_back({event, std::max(seen, event->times_set_at_reset) + 1});
  }
  const auto fired = [](const Watch& watch) {
    return watch.event->times_set >= watch.awaited_count;
  };
  const auto done = [&] {
    return for_all ? std::all_of(watches.begin(), watches.end(), fired)
                   : std::any_of(watches.begin(), watches.end(), fired);
  };
  thread_local uint64_t times_woken = 0;
  changed_.wait_for(lock, std::chrono::milliseconds(milliseconds),
                    [&] { return done() || times_woken != times_roused_; });
  times_woken = times_roused_;
  if (!done()) return Outcome::TimedOut;
  for (const Watch& watch : watches) {
    Event& event = *watch.event;
    if (event.auto_reset) event.times_seen[std::this_thread::get_id()] = event.times_set;
  }
  return Outcome::Signalled;
}

}  // namespace hipimage::sim
