// The structs in which HIP's functions take a copy, as a Copy.
#pragma once

#include "drop_in/copy.hpp"

namespace hipimage::detail::drop_in {

// HIP_MEMCPY3D and hipMemoryType as HIP has them from version 6.
enum class MemoryType { Host = 1, Device = 2, Array = 10, Unified = 11 };
struct DriverSide {
  hipPos at;
  size_t level;
  MemoryType type;
  const void* host;
  const void* device;
  hipArray_const_t array;
  size_t pitch, height;
};
struct DriverCopy {
  DriverSide from, to;
  hipExtent size;
};

// Where HIP 6 runs under HIP 5.2's headers, programs that use the headers give one form of these
// structs, and those that declare HIP's types themselves give the other.
DriverCopy driver_copy_of(const HIP_MEMCPY3D& copy);
DriverCopy driver_copy_of(const hip_Memcpy2D& copy);

// In the form that the running HIP takes.
constexpr bool kHasDriverCopy = HIPIMAGE_RUNTIME_HIP_MAJOR >= 6;
hip_Memcpy2D for_hip(const hip_Memcpy2D& copy);

inline bool names_array(const DriverCopy& copy) {
  return copy.from.type == MemoryType::Array || copy.to.type == MemoryType::Array;
}
inline bool names_array(const hipMemcpy3DParms& copy) {
  return copy.srcArray != nullptr || copy.dstArray != nullptr;
}

Copy copy_of(const DriverCopy& copy);
Copy copy_of(const hipMemcpy3DParms& copy);

// hipMemcpy3DPeerParms and hipMemcpy3DBatchOp, which HIP has from version 7.
struct PeerCopy {
  struct {
    hipArray_t array;
    hipPos at;
    hipPitchedPtr memory;
    int device;
  } from, to;
  hipExtent size;
};
struct BatchCopy {
  struct Operand {
    enum { kPointer = 1, kArray = 2 } type;
    union {
      struct {
        void* start;
        size_t row_texels, slice_rows;
        int location[2];
      } memory;
      struct {
        hipArray_t handle;
        hipPos at;
      } array;
    };
  } from, to;
  hipExtent size;
  int order;
  unsigned flags;
};

hipMemcpy3DParms parameters_of(const PeerCopy& copy);
hipMemcpy3DParms parameters_of(const BatchCopy& copy);

inline bool names_array(const BatchCopy& copy) {
  return copy.from.type == BatchCopy::Operand::kArray || copy.to.type == BatchCopy::Operand::kArray;
}

}  // namespace hipimage::detail::drop_in
