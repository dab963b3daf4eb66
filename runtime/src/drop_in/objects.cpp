#include "drop_in/objects.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "tickets.hpp"

namespace hipimage::detail::drop_in {

// Never given back, but hipDeviceReset takes it.
struct Slot::Slab {
  static constexpr size_t kSlots = 128;

  explicit Slab(int device) {
    const OnDevice on_device(device);
    const BesideCaptures beside_captures;
    void* memory = nullptr;
    check_hip(hipHostMalloc(&memory, kSlots * sizeof(ObjectSlot),
                            hipHostMallocNonCoherent | hipHostMallocPortable),
              "allocate memory for objects");
    allocation = allocation_at(memory);
    for (size_t slot = kSlots; slot-- > 0;)
      unused.push_back(static_cast<ObjectSlot*>(memory) + slot);
  }

  static inline std::mutex mutex;

  Allocation allocation;
  std::vector<ObjectSlot*> unused;
};

Slot::Slot(int device) {
  static auto* by_device = new std::map<int, std::vector<std::shared_ptr<Slab>>>;
  const std::lock_guard lock(Slab::mutex);
  auto& slabs = (*by_device)[device];
  if (!slabs.empty() && !slabs.front()->allocation.is_live()) slabs.clear();
  const auto found = std::find_if(slabs.rbegin(), slabs.rend(),
                                  [](const auto& slab) { return !slab->unused.empty(); });
  slab_ = found != slabs.rend() ? *found : slabs.emplace_back(std::make_shared<Slab>(device));
  data_ = slab_->unused.back();
  slab_->unused.pop_back();
}

Slot::~Slot() {
  const std::lock_guard lock(Slab::mutex);
  // Checked code could not tell a new object in this place from the old one.
  if (!is_checking()) {
    slab_->unused.push_back(data_);
  } else if (slab_->allocation.is_live()) {
    data_->state = ObjectState::Destroyed;
  }
}

}  // namespace hipimage::detail::drop_in
