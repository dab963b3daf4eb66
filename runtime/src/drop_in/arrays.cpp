#include "drop_in/arrays.hpp"

#include <algorithm>
#include <hipimage/interop.hpp>

#include "device.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/sizes.hpp"
#include "surface/shapes.hpp"
#include "surface/views.hpp"

namespace hipimage::detail::drop_in {
namespace {

ImageDesc image_for(const ArrayDesc& array) {
  const hipExtent extent = array.extent;
  bool layered = (array.flags & hipArrayLayered) != 0, cube = (array.flags & hipArrayCubemap) != 0;
  // HIP accepts flags that it does not know, but for a cubemap.
  constexpr unsigned kKnownFlags =
      hipArrayLayered | hipArraySurfaceLoadStore | hipArrayCubemap | hipArrayTextureGather;
  if (cube && (array.flags & ~kKnownFlags) != 0)
    fail("the flags are ", array.flags, ", and some have no meaning");
  auto refuse = [&](const char* rule) {
    fail("the extent is ", extent.width, 'x', extent.height, 'x', extent.depth, ", but ", rule);
  };
  bool whole_cubes = layered ? extent.depth % kCubeFaces == 0 : extent.depth == kCubeFaces;
  if (cube && (extent.width != extent.height || !whole_cubes)) {
    refuse("a cubemap is square, and has a depth of 6 for each cube");
  }
  if (layered && extent.depth == 0) refuse("the depth counts a layered array's layers");
  if (!layered && extent.height == 0 && extent.depth != 0) refuse("a 3D array needs a height");

  ImageDesc desc;
  desc.format = format_of(array.channels);
  desc.width = checked_int(extent.width, "the width");
  desc.height = std::max(checked_int(extent.height, "the height"), 1);
  (layered || cube ? desc.layers : desc.depth) = checked_int(extent.depth, "the depth");
  return desc;
}

ArrayParts allocate(const ArrayDesc& array, unsigned levels) {
  const Generation generation = generation_of(current_device());
  ImageDesc desc = image_for(array);
  desc.levels =
      int(std::clamp<unsigned>(levels, 1, full_mip_levels(desc.width, desc.height, desc.depth)));
  desc.layout = layout_for(desc, generation);
  if (desc.layout == Layout::Plain && (array.flags & hipArraySurfaceLoadStore) != 0) {
    fail("the size is ", describe(desc), ", but on this GPU a surface has at most ",
         sizes_of(generation).surface[0], " texels on a side");
  }
  auto memory = std::make_shared<ImageMemory>(desc, widest_limits(generation));
  return {memory, ImageView(memory->view()), array};
}

template <class Item>
std::shared_ptr<Item> item_of(const ArrayParts& parts) {
  auto item = std::make_shared<Item>();
  static_cast<ArrayParts&>(*item) = parts;
  const auto [width, height, depth] = parts.desc.extent;
  item->as_hips.start = {item.get(),      parts.desc.channels, 0,
                         unsigned(width), unsigned(height),    unsigned(depth)};
  item->as_hips.format = driver_format_of(parts.desc.channels);
  return item;
}

template <class Handle, class Item>
Handle enrol(const std::shared_ptr<Item>& item) {
  all<Item>().add(&item->as_hips, item);
  return reinterpret_cast<Handle>(&item->as_hips);
}

hipArray_t make_level(ArrayParts parts, int level) {
  parts.view = parts.view.level(level);
  const ImageDesc desc = parts.view.desc();
  parts.desc.extent = make_hipExtent(desc.width, parts.desc.extent.height == 0 ? 0 : desc.height,
                                     desc.depth + desc.layers);
  auto array = item_of<Array>(parts);
  array->is_level = true;
  return enrol<hipArray_t>(array);
}

std::optional<ArrayDesc> hips_desc_of(hipArray_const_t array) {
  ArrayDesc desc = {};
  if (HIPS_OWN(hipArrayGetInfo)(&desc.channels, &desc.extent, &desc.flags, array) == hipSuccess)
    return desc;
  (void)hipGetLastError();
  return std::nullopt;
}

// Only an object shows where HIP keeps an array's texels.
ImageView view_of_hips(hipArray_const_t array) {
  hipResourceDesc resource = {};
  resource.res.array.array = const_cast<hipArray_t>(array);
  const hipTextureDesc desc = {};
  hipTextureObject_t texture = nullptr;
  check_hip(HIPS_OWN(hipCreateTextureObject)(&texture, &resource, &desc, nullptr),
            "describe its own array");
  const auto destroy = [](hipTextureObject_t own) { (void)HIPS_OWN(hipDestroyTextureObject)(own); };
  const std::unique_ptr<__hip_texture, decltype(destroy)> owner(texture, destroy);
  Surface surface = view_of(texture).detail_view().surface;
  if (surface.desc.height == 0 && surface.tiling != kLinearTiling) {
    fail_with(ErrorKind::Unsupported, "HIP made this 1D array, in tiles; copy it into a new one");
  }
  surface.desc.height = std::max(surface.desc.height, 1);
  return ImageView(whole(surface));
}

}  // namespace

hipPitchedPtr Array::mirror() {
  const ImageDesc image = view.desc();
  const size_t row = elements_of(image).row_bytes(), rows = image.height;
  const std::lock_guard lock(mirror_mutex_);
  if (!memory) {
    fail_with(
        ErrorKind::Unsupported,
        "a graph cannot copy pageable memory to or from an array that HIP made; use hipHostMalloc");
  }
  if (!mirror_) {
    const BesideCaptures beside_captures;
    mirror_.emplace(view.device(), row * rows * std::max(image.depth + image.layers, 1),
                    "a graph's copy of an array");
  }
  return {mirror_->data(), row, row, rows};
}

hipArray_t make_array(const ArrayDesc& desc) {
  return enrol<hipArray_t>(item_of<Array>(allocate(desc, 1)));
}

hipMipmappedArray_t make_mipmapped_array(const ArrayDesc& desc, unsigned levels) {
  auto array = item_of<MipmappedArray>(allocate(desc, levels));
  for (int level = 0; level < array->view.levels(); ++level) {
    array->levels.push_back(make_level(*array, level));
  }
  array->as_hips.last_level = array->levels.size() - 1;
  array->as_hips.flags = desc.flags;
  return enrol<hipMipmappedArray_t>(array);
}

bool is_hips(hipArray_const_t array) {
  return array != nullptr && !all<Array>().find(array) && hips_desc_of(array);
}

std::shared_ptr<Array> array_of(hipArray_const_t array) {
  if (auto own = all<Array>().find(array)) return own;
  const std::optional<ArrayDesc> desc = array != nullptr ? hips_desc_of(array) : std::nullopt;
  return desc ? item_of<Array>({nullptr, view_of_hips(array), *desc}) : all<Array>().get(array);
}

void require_handle(const void* array) {
  if (array == nullptr) throw Refusal(hipErrorInvalidHandle, "the array is null");
}

}  // namespace hipimage::detail::drop_in
