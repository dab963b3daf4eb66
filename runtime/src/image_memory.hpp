// The memory behind an image: our own on the current device, or the user's.
#pragma once

#include <functional>
#include <memory>

#include "memory.hpp"
#include "staging.hpp"
#include "surface/surface.hpp"

namespace hipimage::detail {

class ImageMemory {
 public:
  explicit ImageMemory(const ImageDesc& desc, const std::optional<Limits>& limits = {});
  ImageMemory(const ImageMemory&) = delete;
  ImageMemory& operator=(const ImageMemory&) = delete;
  ~ImageMemory();

  const View& view() const { return view_; }

 private:
  ImageMemory(int device, Plan plan);

  std::shared_ptr<Staging> staging_;
  DeviceMemory memory_;
  View view_;
};

// `plan_for` lays the image out for a generation: that of the device which holds the memory.
View view_of_memory(void* pointer, const std::function<Plan(Generation)>& plan_for);

}  // namespace hipimage::detail
