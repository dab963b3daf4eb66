#include <utility>

#include <hipimage/image.hpp>

#include "image_memory.hpp"

namespace hipimage {

Image::Image() noexcept = default;

Image::Image(const ImageDesc& desc) : memory_(std::make_unique<detail::ImageMemory>(desc)) {
  ImageView::operator=(ImageView(memory_->view()));
}

Image::Image(Image&& other) noexcept { *this = std::move(other); }

Image& Image::operator=(Image&& other) noexcept {
  memory_ = std::move(other.memory_);
  ImageView::operator=(std::exchange<ImageView>(other, {}));
  return *this;
}

Image::~Image() = default;

}  // namespace hipimage
