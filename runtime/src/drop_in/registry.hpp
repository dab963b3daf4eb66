// The arrays or objects of one kind that are alive, by the handles that the program holds.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "drop_in/status.hpp"

namespace hipimage::detail::drop_in {

// An Item has a `kName`, and an ImageView `view`.
template <class Item>
class Registry {
 public:
  // Never destroyed, since programs free their arrays in static destructors, or not at all.
  static Registry& instance() {
    static auto* registry = new Registry;
    return *registry;
  }

  void add(const void* handle, std::shared_ptr<Item> item) {
    std::lock_guard lock(mutex_);
    items_[handle] = std::move(item);
  }

  std::shared_ptr<Item> find(const void* handle) const {
    std::lock_guard lock(mutex_);
    auto found = items_.find(handle);
    return found == items_.end() ? nullptr : found->second;
  }

  std::shared_ptr<Item> get(const void* handle) const {
    if (std::shared_ptr<Item> item = find(handle)) return item;
    if (handle == nullptr) fail("the ", Item::kName, " is null");
    throw Refusal(hipErrorInvalidHandle, handle, " is no ", Item::kName,
                  ": it was freed, or made by code that was built without the drop-in");
  }

  void remove(const void* handle) {
    // It outlives the lock, since freeing it waits for the device.
    std::shared_ptr<Item> item = get(handle);
    std::lock_guard lock(mutex_);
    items_.erase(handle);
  }

  void remove_all_on(int device) {
    std::lock_guard lock(mutex_);
    for (auto item = items_.begin(); item != items_.end();) {
      item = item->second->view.device() == device ? items_.erase(item) : std::next(item);
    }
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<const void*, std::shared_ptr<Item>> items_;
};

template <class Item>
Registry<Item>& all() {
  return Registry<Item>::instance();
}

}  // namespace hipimage::detail::drop_in
