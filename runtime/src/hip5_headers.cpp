// For a HIP 6 runtime used through HIP 5.2's headers, as conda-forge's has to be. Those headers
// give two functions C++ linkage, under which HIP 6 does not export them.
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <hipimage/detail/export.hpp>

#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 3 && HIPIMAGE_RUNTIME_HIP_MAJOR > 5

hipError_t create_surface(hipSurfaceObject_t*,
                          const hipResourceDesc*) __asm__("hipCreateSurfaceObject");
hipError_t destroy_surface(hipSurfaceObject_t) __asm__("hipDestroySurfaceObject");

HIPIMAGE_EXPORT hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface,
                                                  const hipResourceDesc* resource) {
  return create_surface(surface, resource);
}

HIPIMAGE_EXPORT hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  return destroy_surface(surface);
}

#endif
