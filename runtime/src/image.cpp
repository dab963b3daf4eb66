#include <algorithm>
#include <utility>

#include <hipimage/image.hpp>

#include "device.hpp"
#include "memory.hpp"
#include "staging.hpp"
#include "surface/shapes.hpp"
#include "surface/surface.hpp"
#include "surface/views.hpp"

namespace hipimage {
namespace detail {

class ImageMemory {
 public:
  // Tiles need more alignment than hipMalloc promises. Other images get no byte to spare.
  ImageMemory(int device, const Plan& plan)
      : staging_(Staging::of(device)),
        memory_(
            device,
            plan.surface.size_bytes + std::max(plan.alignment, kMallocAlignment) - kMallocAlignment,
            "an image of " + describe(plan.surface.desc)),
        address_(round_up(reinterpret_cast<uint64_t>(memory_.data()), plan.alignment)) {}

  uint64_t address() const { return address_; }
  uint64_t allocation() const { return memory_.allocation().number; }

 private:
  static constexpr size_t kMallocAlignment = 256;

  std::shared_ptr<Staging> staging_;
  DeviceMemory memory_;
  uint64_t address_;
};

}  // namespace detail

Image::Image() noexcept = default;

Image::Image(const ImageDesc& desc) {
  int device = detail::current_device();
  detail::Plan plan = detail::plan_image(detail::generation_of(device), desc);
  memory_ = std::make_unique<detail::ImageMemory>(device, plan);
  plan.surface.device = device;
  plan.surface.address = memory_->address();
  detail::View view = detail::whole(plan.surface);
  view.allocation = memory_->allocation();
  ImageView::operator=(ImageView(view));
}

Image::Image(Image&& other) noexcept { *this = std::move(other); }

Image& Image::operator=(Image&& other) noexcept {
  memory_ = std::move(other.memory_);
  ImageView::operator=(std::exchange<ImageView>(other, {}));
  return *this;
}

Image::~Image() = default;

}  // namespace hipimage
