// The host's side of texture and surface objects. A handle is the address of its words.
#pragma once

#include <hipimage/detail/drop_in/objects.hpp>
#include <hipimage/image_view.hpp>
#include <hipimage/sampler.hpp>

#include "device.hpp"
#include "drop_in/registry.hpp"
#include "image_memory.hpp"

namespace hipimage::detail::drop_in {

// Room for one object's words, in host memory that kernels read and cache. HIP keeps its own
// objects on the host too, and writing them there needs no work in a stream.
class Slot {
 public:
  explicit Slot(int device);
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot();

  ObjectSlot* data() const { return data_; }

 private:
  struct Slab;

  std::shared_ptr<Slab> slab_;
  ObjectSlot* data_;
};

struct Object {
  std::shared_ptr<ImageMemory> memory;  // as in HIP, an array's outlives hipFreeArray
  ImageView view;
  std::optional<Slot> words;
};

struct TextureObject : Object {
  static constexpr const char* kName = "texture object";
  static constexpr ObjectState kState = ObjectState::Texture;
  Sampler sampler;
  // Where `view` is a decoded copy of compressed blocks.
  std::shared_ptr<ImageMemory> decoded;
  Format compressed = Format::Undefined;
  // As the program gave them.
  hipResourceDesc resource = {};
  hipTextureDesc desc = {};
  hipResourceViewDesc resource_view = {};
};

struct SurfaceObject : Object {
  static constexpr const char* kName = "surface object";
  static constexpr ObjectState kState = ObjectState::Surface;
  std::shared_ptr<void> permission;  // from BlockViews
};

// Puts the words where kernels find them, and returns the handle.
template <class Item, class Words>
void* publish(const std::shared_ptr<Item>& object, const Words& words) {
  static_assert(sizeof words <= sizeof(ObjectSlot::words));
  ObjectSlot* handle = object->words.emplace(object->view.device()).data();
  std::memcpy(handle->words, &words, sizeof words);
  handle->state = Item::kState;
  all<Item>().add(handle, object);
  return handle;
}

// As in HIP, it first waits for the kernels that may read the object.
template <class Item>
void destroy(const void* handle) {
  if (handle == nullptr) return;
  const auto object = all<Item>().find(handle);
  if (!object) fail(handle, " is no ", Item::kName, ", or it was destroyed");
  wait_for_device(object->view.device());
  all<Item>().remove(handle);
}

}  // namespace hipimage::detail::drop_in
