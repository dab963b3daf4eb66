// Kernels in the shape of real programs. A contender supplies only the way to read an image.
#pragma once

#include <hip/hip_runtime.h>

#include <cmath>
#include <hipimage/format.hpp>
#include <hipimage/sampler.hpp>

namespace programs {

using hipimage::Address, hipimage::Format;

// An image and its linear sampler. Only one that repeats has normalised coordinates.
template <int kOfAxes, Format kOfFormat, Address kOfAddress>
struct Input {
  static constexpr int kAxes = kOfAxes;
  static constexpr Format kFormat = kOfFormat;
  static constexpr Address kAddress = kOfAddress;
  static constexpr bool kIsNormalized = kAddress == Address::Repeat;
};

// For the contenders that are written by hand. Its rows and slices have no gaps.
struct Memory {
  const char* texels;
  int size[3];
};

constexpr int kSide = 32;  // of every image
constexpr int kMaterials = 8;

#if defined(__HIPCC__)
#define PROGRAM_INLINE __device__ __forceinline__
#define PROGRAM_UNROLL _Pragma("unroll")
#define PROGRAM_KEEP_LOOP _Pragma("nounroll")
#else
#define PROGRAM_INLINE inline
#define PROGRAM_UNROLL
#define PROGRAM_KEEP_LOOP
#endif

// Each shades the point (u, v) of the unit square from `first`, or from a table of that type, and
// from `second`. kReads is the number of reads that this takes.

// Rays fan out from a source, and sum a volume that is empty around.
struct ConeProjection {
  using First = Input<3, Format::R32Float, Address::ClampToBorder>;
  using Second = First;
  static constexpr int kReads = 32;

  template <class A, class B>
  static PROGRAM_INLINE float shade(float u, float v, const A& volume, const B&, const A*) {
    const float slope_y = (u - 0.5F) * 0.6F, slope_z = (v - 0.5F) * 0.6F;
    float sum = 0;
    PROGRAM_KEEP_LOOP
    for (int step = 0; step < kReads; ++step) {
      const float x = float(step) + 0.5F;
      sum += volume(x, fmaf(slope_y, x + 40, 16), fmaf(slope_z, x + 40, 16));
    }
    return sum * sqrtf(1 + slope_y * slope_y + slope_z * slope_z);
  }
};

// A column of voxels gathers its shadow from each view, with a check of the column's end.
struct BackProjection {
  using First = Input<3, Format::R32Float, Address::ClampToBorder>;
  using Second = First;
  static constexpr int kViews = 8, kColumn = 8, kReads = kViews * kColumn;

  template <class A, class B>
  static PROGRAM_INLINE float shade(float u, float v, const A& views, const B&, const A*) {
    float voxels[kColumn] = {}, cosine = 1, sine = 0;
    PROGRAM_KEEP_LOOP
    for (int view = 0; view < kViews; ++view) {
      const float along = (u - 0.5F) * cosine + (v - 0.5F) * sine;
      const float zoom = 60 / (2 + (v - 0.5F) * cosine - (u - 0.5F) * sine);
      PROGRAM_UNROLL
      for (int z = 0; z < kColumn; ++z) {
        if (float(z) >= u + kColumn) break;
        voxels[z] +=
            views(fmaf(along, zoom, 16), fmaf(0.05F * float(z - 4), zoom, 16), float(view) + 0.5F);
      }
      const float turned = 0.92F * cosine - 0.39F * sine;
      sine = 0.39F * cosine + 0.92F * sine, cosine = turned;
    }
    float sum = 0;
    for (int z = 0; z < kColumn; ++z) sum += voxels[z] * float(z + 1);
    return sum;
  }
};

// A blur of three by three reads between the texels.
struct Stencil {
  using First = Input<2, Format::R32Float, Address::ClampToEdge>;
  using Second = First;
  static constexpr int kReads = 9;

  template <class A, class B>
  static PROGRAM_INLINE float shade(float u, float v, const A& picture, const B&, const A*) {
    float sum = 0;
    PROGRAM_UNROLL
    for (int i = 0; i < kReads; ++i) {
      const int column = i % 3 - 1, row = i / 3 - 1;
      sum += float(4 >> (column * column + row * row)) *
             picture(fmaf(u, kSide, 1.25F * float(column)), fmaf(v, kSide, 1.25F * float(row)));
    }
    return sum;
  }
};

// Each step looks a density up in a transfer function, and lays that colour behind the others.
struct VolumeRenderer {
  using First = Input<3, Format::R8Unorm, Address::ClampToEdge>;
  using Second = Input<1, Format::Rgba32Float, Address::ClampToEdge>;
  static constexpr int kSteps = 32, kReads = 2 * kSteps;

  template <class A, class B>
  static PROGRAM_INLINE float shade(float u, float v, const A& volume, const B& transfer,
                                    const A*) {
    float light = 0, clearness = 1;
    PROGRAM_KEEP_LOOP
    for (int step = 0; step < kSteps; ++step) {
      const float z = float(step) + 0.3F;
      const float4 colour =
          transfer(kSide * volume(fmaf(u, 24, 0.2F * z), fmaf(v, 24, 0.1F * z), z));
      light += clearness * colour.w * (colour.x + colour.y + colour.z);
      clearness -= clearness * colour.w * 0.05F;
    }
    return light;
  }
};

// At each bounce, neighbouring pixels meet different materials.
struct MaterialTable {
  using First = Input<2, Format::Rgba8Unorm, Address::Repeat>;
  using Second = First;
  static constexpr int kReads = 8;

  template <class A, class B>
  static PROGRAM_INLINE float shade(float u, float v, const A&, const B&, const A* materials) {
    float light = 0;
    PROGRAM_KEEP_LOOP
    for (int bounce = 0; bounce < kReads; ++bounce) {
      const auto material = unsigned(int(u * 61) + int(v * 37) + bounce) % kMaterials;
      const float4 albedo = materials[material](u * float(bounce + 1) - 2, v * 3 - float(bounce));
      light = 0.5F * light + albedo.w * (albedo.x + albedo.y + albedo.z);
    }
    return light;
  }
};

#define FOR_EACH_WORKLOAD(use) \
  use(ConeProjection) use(BackProjection) use(Stencil) use(VolumeRenderer) use(MaterialTable)

}  // namespace programs
