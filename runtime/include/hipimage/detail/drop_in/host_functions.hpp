// Gives HIP's host functions the symbols of the runtime's stand-ins. The declarations stay HIP's
// own, and so do their types.
#pragma once

#include <hip/hip_version.h>

#define HIPIMAGE_PRAGMA(text) _Pragma(#text)
#define HIPIMAGE_STAND_IN_AS(name, symbol) \
  HIPIMAGE_PRAGMA(redefine_extname name __hipimage_##symbol)
#define HIPIMAGE_LIBRARY_STAND_IN(name, symbol)
#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define HIPIMAGE_QUEUED_STAND_IN(name) HIPIMAGE_STAND_IN_AS(name, name##_spt)
#else
#define HIPIMAGE_QUEUED_STAND_IN(name) HIPIMAGE_STAND_IN_AS(name, name##_v2)
#endif

// HIP's header may have come first, and made this the name of a function with another struct.
#pragma push_macro("hipGetDeviceProperties")
#undef hipGetDeviceProperties
#include <hipimage/detail/drop_in/functions.def>
#pragma pop_macro("hipGetDeviceProperties")
#undef HIPIMAGE_PRAGMA

#include <hip/hip_runtime.h>

// clang-format off
extern "C" {

// If HIP's header came first, clang renames a function with overloads only at a new declaration.
hipError_t hipBindTexture(size_t*, const textureReference*, const void*, const hipChannelFormatDesc*, size_t);
hipError_t hipBindTexture2D(size_t*, const textureReference*, const void*, const hipChannelFormatDesc*, size_t, size_t, size_t);
hipError_t hipBindTextureToArray(const textureReference*, hipArray_const_t, const hipChannelFormatDesc*);
hipError_t hipBindTextureToMipmappedArray(const textureReference*, hipMipmappedArray_const_t, const hipChannelFormatDesc*);
hipError_t hipUnbindTexture(const textureReference*);

// CUDA's default arguments, and functions that older headers lack.
#if HIP_VERSION_MAJOR < 7
hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR*, hipArray_t);
hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR*, hipArray_t);
hipError_t hipArrayGetInfo(hipChannelFormatDesc*, hipExtent*, unsigned*, hipArray_t);
hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D*, hipStream_t = nullptr);
hipError_t hipMalloc3DArray(hipArray_t*, const hipChannelFormatDesc*, hipExtent, unsigned = 0);
hipError_t hipMemcpy2DArrayToArray(hipArray_t, size_t, size_t, hipArray_const_t, size_t, size_t, size_t, size_t,
                                   hipMemcpyKind = hipMemcpyDeviceToDevice);
hipError_t hipMemcpyAtoA(hipArray_t, size_t, hipArray_t, size_t, size_t);
hipError_t hipMemcpyAtoD(hipDeviceptr_t, hipArray_t, size_t, size_t);
hipError_t hipMemcpyAtoHAsync(void*, hipArray_t, size_t, size_t, hipStream_t = nullptr);
hipError_t hipMemcpyDtoA(hipArray_t, size_t, hipDeviceptr_t, size_t);
hipError_t hipMemcpyHtoAAsync(hipArray_t, size_t, const void*, size_t, hipStream_t = nullptr);
#endif

// These headers give the two C++ linkage, which the pragma does not reach.
#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 3
#define hipCreateSurfaceObject __hipimage_hipCreateSurfaceObject
#define hipDestroySurfaceObject __hipimage_hipDestroySurfaceObject
hipError_t hipCreateSurfaceObject(hipSurfaceObject_t*, const hipResourceDesc*);
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t);
#endif

// Tells the hook to give the drop-in to what this program compiles with hiprtc.
#if !defined(__HIP_DEVICE_COMPILE__)
__attribute__((weak, visibility("default"))) void __hipimage_hipDropInIsUsed();
__attribute__((constructor)) inline void __hipimage_announce_drop_in() {
  if (__hipimage_hipDropInIsUsed != nullptr) __hipimage_hipDropInIsUsed();
}
#endif

}  // extern "C"
// clang-format on
