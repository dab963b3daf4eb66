// All that the host does differently for each kind of storage. It needs no device.
#pragma once

#include <optional>

#include <hipimage/capabilities.hpp>
#include <hipimage/detail/storage.hpp>

#include "surface/descriptor_fields.hpp"
#include "surface/footprint.hpp"
#include "surface/overlap.hpp"
#include "surface/shapes.hpp"
#include "surface/views.hpp"

namespace hipimage::detail {

// Descriptions are valid ones.
class StorageRules {
 public:
  // What an image over the user's memory must have multiples of.
  struct Alignments {
    size_t address, row_pitch;
  };
  struct Placement {
    int tiling;
    Footprint footprint;
  };

  // The most that any format needs.
  virtual Alignments alignments(Generation generation) const = 0;
  virtual size_t buffer_alignment(Generation generation, const ImageDesc& desc) const = 0;

  // The first chooses how an image of our own lies. The second throws if it cannot use the pitch.
  virtual Placement place(Generation generation, const ImageDesc& desc) const = 0;
  virtual Footprint place_at_pitch(Generation generation, const ImageDesc& desc,
                                   Pitch pitch) const = 0;

  // What a handle holds. Encoding throws if a value does not fit its field.
  virtual Descriptor encode(const View& view, abi::Kind access) const = 0;
  virtual uint64_t handle_address(const View& view) const = 0;
  // What a kernel can reach through one.
  virtual Extent extent_of(const abi::ImageWords& handle, Generation generation) const = 0;

  // Of the box's first element, if its rows lie at the surface's pitches.
  virtual std::optional<uint64_t> address_of(const View& view, const Box& box) const = 0;

  // A view of a compressed image, as one that needs no more of this storage than others do. One of
  // blocks keeps only its first level. With `only_slice`, the result is wrong for all other slices.
  virtual View as_stored(const View& view, std::optional<int> only_slice) const = 0;
  // Whether as_stored can do without `only_slice`.
  virtual bool reaches_all_slices(const View& view) const = 0;

 protected:
  ~StorageRules() = default;
};

const StorageRules& texture_unit_rules();
const StorageRules& software_rules();

constexpr Storage storage_of(Generation generation, Layout layout = Layout::Native) {
  const bool is_radeon = generation <= Generation::Gfx12;
  return storage_of(is_radeon ? Storage::TextureUnit : Storage::Software, abi::Layout(layout));
}

constexpr Storage storage_of(const Surface& surface) {
  return storage_of(surface.generation, surface.desc.layout);
}

inline const StorageRules& rules_of(Generation generation, Layout layout) {
  return storage_of(generation, layout) == Storage::Software ? software_rules()
                                                             : texture_unit_rules();
}

inline const StorageRules& rules_of(const Surface& surface) {
  return rules_of(surface.generation, surface.desc.layout);
}

// Any view but one of a compressed image stays as it is.
inline View as_stored(const View& view, std::optional<int> only_slice = {}) {
  return is_compressed(view.surface.desc.format)
             ? rules_of(view.surface).as_stored(view, only_slice)
             : view;
}

// That of a handle which reads.
inline Descriptor encode(const View& view) {
  return rules_of(view.surface).encode(as_stored(view), abi::Kind::ReadImage);
}

// For a surface of rows: from the first element of a view's level to that of a box in it.
inline size_t offset_of(const Surface& surface, const Box& box) {
  const Elements before = elements_of(surface.desc, box.x, box.y);
  return box.z * surface.pitch.slice + before.rows * surface.pitch.row + before.row_bytes();
}

// Its z slices, layers and faces.
inline uint64_t slices_of(const abi::ImageWords& handle) {
  return uint64_t(handle.layers) * handle.depth *
         (is_cube(abi::unpack(handle.type).shape) ? kCubeFaces : 1);
}

}  // namespace hipimage::detail
