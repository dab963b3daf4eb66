// Where the texels of one level lie in memory. abi.hpp describes the layout.
#pragma once

#include <hipimage/detail/shape.hpp>
#include <hipimage/detail/software/formats.hpp>
#include <hipimage/detail/software/plan.hpp>

namespace hipimage {
namespace detail {
namespace software {

template <u32 kType>
class Level {
  using Shape = ShapeOf<kType>;

 public:
  // The first level. That of a null handle has no texels.
  HIPIMAGE_SOFTWARE explicit Level(const abi::ImageWords& image)
      : axes{{image.width, 0}, {image.height, 0}, {image.depth, 0}},
        origin_(Pointer(image.address)),
        pixel_bytes_(FormatsOf<kType>::bytes(image) *
                     (Shape::kIsMultisampled ? u32(image.samples) : 1)),
        row_pitch_(image.row_pitch),
        slice_pitch_(image.slice_pitch) {}

  // A level that the image has. A null handle gets one texel of zeros.
  HIPIMAGE_SOFTWARE Level(const abi::ImageWords& image, u32 level) : Level(image) {
#pragma unroll
    for (int i = 0; i < 3; ++i) {
      const int last = int(most(u32(axes[i].size) >> level, 1U) - 1);
      axes[i] = {last + 1, float(last)};
      if (__builtin_constant_p(level) && level == 0) {
        axes[i].last = as_float(image.descriptor[abi::kLastIndexWord + i]);
      }
    }
    const u32 offset =
        abi::level_offset(image.descriptor[abi::kLevelBaseWord], level, axes[0].size);
    origin_ = (image.address != 0 ? origin_ : zero_pixel()) + u64(offset) * pixel_bytes_;
  }

  // `slice` is a z, a layer or a face. Axes that the shape lacks are ignored.
  HIPIMAGE_SOFTWARE Pointer pixel(int x, int y, int slice) const {
    Pointer at = origin_;
    if (Shape::kAxes > 2 || Shape::kIsLayered) at += u32(slice) * slice_pitch_;
    if (Shape::kAxes > 1) at += u64(u32(y)) * row_pitch_;
    return at + u64(u32(x)) * pixel_bytes_;
  }

  // The same for a filtered read, whose texels share their columns.
  template <bool kHasFarSlices>
  HIPIMAGE_SOFTWARE Pointer texel(u32 x, u32 y, u32 slice, u32 bytes) const {
    Pointer at = origin_ + u64(x) * bytes;
    const u64 slice_pitch = kHasFarSlices ? slice_pitch_ : u32(slice_pitch_);
    if (Shape::kAxes > 2 || Shape::kIsLayered) at += slice * slice_pitch;
    return Shape::kAxes > 1 ? at + u64(y) * row_pitch_ : at;
  }
  HIPIMAGE_SOFTWARE u32 pixel_bytes() const { return pixel_bytes_; }
  HIPIMAGE_SOFTWARE u64 slice_pitch() const { return slice_pitch_; }

  // These take an operation's position. The handle has checked its layer.
  HIPIMAGE_SOFTWARE Pointer pixel(Int4 at) const {
    return pixel(at.x, at.y, Shape::kAxes == 1 ? at.y : at.z);
  }
  HIPIMAGE_SOFTWARE bool contains(Int4 at) const {
    bool below = true, inside = true;
    int signs = 0;
#pragma unroll
    for (int i = 0; i < Shape::kAxes; ++i) {
      below &= at[i] < axes[i].size;
      inside &= u32(at[i]) < u32(axes[i].size);
      signs |= at[i];
    }
    // A kernel has often made the signed comparisons already.
    return __builtin_constant_p(below) ? below & (signs >= 0) : inside;
  }

  Axis axes[3];

 private:
  Pointer origin_;
  u32 pixel_bytes_;
  u32 row_pitch_;
  u64 slice_pitch_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
