#include "image_memory.hpp"

#include <algorithm>

#include "decoding.hpp"
#include "device.hpp"
#include "fail.hpp"
#include "surface/shapes.hpp"
#include "surface/views.hpp"
#include "tickets.hpp"

namespace hipimage::detail {

constexpr size_t kMallocAlignment = 256;

ImageMemory::ImageMemory(const ImageDesc& desc, const std::optional<Limits>& limits)
    : ImageMemory(current_device(), plan_image(generation_of(current_device()), desc, limits)) {}

// Tiles need more alignment than hipMalloc promises. Other images get no byte to spare.
ImageMemory::ImageMemory(int device, Plan plan)
    : staging_(Staging::of(device)),
      memory_(
          device,
          plan.surface.size_bytes + std::max(plan.alignment, kMallocAlignment) - kMallocAlignment,
          "an image of " + describe(plan.surface.desc)) {
  plan.surface.device = device;
  plan.surface.address = round_up(memory_.allocation().address, plan.alignment);
  view_ = whole(plan.surface);
  view_.allocation = memory_.allocation().number;
}

ImageMemory::~ImageMemory() {
  forget_handles(view_);
  void_tickets(view_.surface.device, view_.allocation);
}

View view_of_memory(void* pointer, const std::function<Plan(Generation)>& plan_for) {
  std::optional<KnownMemory> memory = identify(pointer, 0);
  if (!memory) {
    fail("an ImageView needs memory that the GPU can reach, as from hipMalloc, but got ", pointer);
  }
  int device = memory->on_host ? current_device() : memory->device;
  Plan plan = plan_for(generation_of(device));
  if (memory->address % plan.alignment != 0) {
    fail("the address is ", pointer, ", but this GPU needs a multiple of ", plan.alignment);
  }
  identify(pointer, plan.surface.size_bytes);
  plan.surface.device = device;
  plan.surface.address = memory->address;
  return whole(plan.surface);
}

}  // namespace hipimage::detail
