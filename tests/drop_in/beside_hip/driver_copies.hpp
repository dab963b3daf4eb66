// The structs of the driver-style copies as HIP 6 takes them, whichever headers are at hand.
#pragma once

#include <hip/hip_runtime.h>

struct DriverSide {
  static constexpr int kHost = 1, kDevice = 2, kArray = 10;

  static DriverSide of(hipArray_t array, hipPos at) {
    return {at, 0, kArray, nullptr, nullptr, array, 0, 0};
  }
  static DriverSide of(void* memory, bool is_on_device, size_t pitch, size_t height) {
    if (is_on_device) return {{}, 0, kDevice, nullptr, memory, nullptr, pitch, height};
    return {{}, 0, kHost, memory, nullptr, nullptr, pitch, height};
  }

  hipPos at;
  size_t level;
  int type;
  void *host, *device;
  hipArray_t array;
  size_t pitch, height;
};

struct DriverCopy3D {
  const HIP_MEMCPY3D* for_hip() const { return reinterpret_cast<const HIP_MEMCPY3D*>(this); }

  DriverSide from, to;
  hipExtent size;
};

struct DriverCopy2D {
  struct Side {
    explicit Side(const DriverSide& side)
        : x(side.at.x),
          y(side.at.y),
          type(side.type),
          host(side.host),
          device(side.device),
          array(side.array),
          pitch(side.pitch) {}

    size_t x, y;
    int type;
    void *host, *device;
    hipArray_t array;
    size_t pitch;
  };

  explicit DriverCopy2D(const DriverCopy3D& copy)
      : from(copy.from), to(copy.to), width(copy.size.width), height(copy.size.height) {}
  const hip_Memcpy2D* for_hip() const { return reinterpret_cast<const hip_Memcpy2D*>(this); }

  Side from, to;
  size_t width, height;
};
