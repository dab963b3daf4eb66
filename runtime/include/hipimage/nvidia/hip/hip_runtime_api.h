// HIP's host API on CUDA's runtime, for C and C++. This folder is on the include path of builds for
// NVIDIA GPUs alone. Nothing here links the driver, so a program starts without one.
#pragma once

#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__ 1
#endif

#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>
// After HIP's vector types.
#include <cuda.h>
#include <cuda_runtime.h>
#include <hip/detail/renamed_api.h>
#include <stdio.h>
#include <string.h>

#if defined(__cplusplus)
#define HIPIMAGE_API inline
#define HIPIMAGE_DEFAULT(value) = value
#else
#define HIPIMAGE_API static inline
#define HIPIMAGE_DEFAULT(value)
#endif

#define HIP_SYMBOL(name) name

// The driver's errors have the numbers of the runtime's.
#define HIPIMAGE_RETURN_FROM_DRIVER(function, ...)                                           \
  void* entry = NULL;                                                                        \
  enum cudaDriverEntryPointQueryResult found;                                                \
  hipError_t status =                                                                        \
      cudaGetDriverEntryPointByVersion(#function, &entry, 12000, cudaEnableDefault, &found); \
  if (status != hipSuccess) return status;                                                   \
  return entry ? (hipError_t)((__typeof__(&function))entry)(__VA_ARGS__) : hipErrorNotSupported

// Devices

#if defined(__cplusplus)
struct hipDeviceProp_t : cudaDeviceProp {
  char gcnArchName[256];  // such as sm_90
  int clockRate;
  int memoryClockRate;
};

inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  hipError_t status = cudaGetDeviceProperties(properties, device);
  if (status != hipSuccess) return status;
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d", properties->major,
           properties->minor);
  status = cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
  if (status != hipSuccess) return status;
  return cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
}
#else
typedef struct cudaDeviceProp hipDeviceProp_t;
#define hipGetDeviceProperties cudaGetDeviceProperties
#endif

HIPIMAGE_API hipError_t hipInit(unsigned flags) {
  int count = 0;
  return flags == 0 ? cudaGetDeviceCount(&count) : hipErrorInvalidValue;
}

HIPIMAGE_API hipError_t hipRuntimeGetVersion(int* version) {
  *version = HIP_VERSION;
  return hipSuccess;
}

// -1 if the stream is none.
HIPIMAGE_API int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  return cudaStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}

// Memory

typedef void* hipDeviceptr_t;

typedef struct hipPointerAttribute_t {
  enum cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
  int isManaged;
} hipPointerAttribute_t;

HIPIMAGE_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes,
                                                const void* pointer) {
  struct cudaPointerAttributes known;
  hipError_t status = cudaPointerGetAttributes(&known, pointer);
  memset(attributes, 0, sizeof *attributes);
  if (status != hipSuccess || known.type == hipMemoryTypeUnregistered) return status;
  attributes->type = known.type;
  attributes->device = known.device;
  // CUDA gives none for another GPU's memory without peer access.
  attributes->devicePointer =
      known.type == hipMemoryTypeDevice ? (void*)pointer : known.devicePointer;
  attributes->hostPointer = known.hostPointer;
  attributes->isManaged = known.type == hipMemoryTypeManaged;
  return status;
}

typedef CUpointer_attribute hipPointer_attribute;
#define HIP_POINTER_ATTRIBUTE_BUFFER_ID CU_POINTER_ATTRIBUTE_BUFFER_ID

HIPIMAGE_API hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute attribute,
                                               hipDeviceptr_t pointer) {
  HIPIMAGE_RETURN_FROM_DRIVER(cuPointerGetAttribute, value, attribute, (CUdeviceptr)pointer);
}

HIPIMAGE_API hipError_t hipMemGetAddressRange(hipDeviceptr_t* start, size_t* bytes,
                                              hipDeviceptr_t pointer) {
  HIPIMAGE_RETURN_FROM_DRIVER(cuMemGetAddressRange, (CUdeviceptr*)start, bytes,
                              (CUdeviceptr)pointer);
}

HIPIMAGE_API hipError_t hipHostMalloc(void** pointer, size_t bytes,
                                      unsigned flags HIPIMAGE_DEFAULT(0)) {
  return cudaHostAlloc(pointer, bytes, flags);
}

#if defined(__cplusplus)
template <class T>
hipError_t hipHostMalloc(T** pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(pointer, bytes, flags);
}
#endif

HIPIMAGE_API hipError_t hipMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                            hipStream_t stream HIPIMAGE_DEFAULT(0)) {
  struct cudaMemLocation location = {
      device == hipCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return cudaMemPrefetchAsync(pointer, bytes, location, 0, stream);
}

#define hipMemcpyHtoD(to, from, bytes) cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice)
#define hipMemcpyDtoH(to, from, bytes) cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost)
#define hipMemcpyDtoD(to, from, bytes) cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)
#define hipMemsetD8 cudaMemset

HIPIMAGE_API hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes,
                                            enum cudaMemcpyKind kind, hipStream_t stream) {
  hipError_t status = cudaMemcpyAsync(to, from, bytes, kind, stream);
  return status == hipSuccess ? cudaStreamSynchronize(stream) : status;
}

HIPIMAGE_API hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  HIPIMAGE_RETURN_FROM_DRIVER(cuMemsetD16, (CUdeviceptr)to, value, count);
}

HIPIMAGE_API hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
  HIPIMAGE_RETURN_FROM_DRIVER(cuMemsetD32, (CUdeviceptr)to, (unsigned)value, count);
}

HIPIMAGE_API hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count,
                                          hipStream_t stream HIPIMAGE_DEFAULT(0)) {
  HIPIMAGE_RETURN_FROM_DRIVER(cuMemsetD32Async, (CUdeviceptr)to, (unsigned)value, count, stream);
}

// Modules

HIPIMAGE_API hipError_t hipModuleLoadData(hipModule_t* module, const void* code) {
  return cudaLibraryLoadData(module, code, NULL, NULL, 0, NULL, NULL, 0);
}

HIPIMAGE_API hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  return cudaLibraryLoadFromFile(module, path, NULL, NULL, 0, NULL, NULL, 0);
}

#define HIP_LAUNCH_PARAM_BUFFER_POINTER CU_LAUNCH_PARAM_BUFFER_POINTER
#define HIP_LAUNCH_PARAM_BUFFER_SIZE CU_LAUNCH_PARAM_BUFFER_SIZE
#define HIP_LAUNCH_PARAM_END CU_LAUNCH_PARAM_END

HIPIMAGE_API hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                              unsigned grid_y, unsigned grid_z, unsigned block_x,
                                              unsigned block_y, unsigned block_z,
                                              unsigned shared_bytes, hipStream_t stream,
                                              void** arguments, void** extra) {
  if (extra == NULL) {
    dim3 grid = {grid_x, grid_y, grid_z}, block = {block_x, block_y, block_z};
    return cudaLaunchKernel((const void*)function, grid, block, arguments, shared_bytes, stream);
  }
  HIPIMAGE_RETURN_FROM_DRIVER(cuLaunchKernel, (CUfunction)function, grid_x, grid_y, grid_z, block_x,
                              block_y, block_z, shared_bytes, stream, arguments, extra);
}

#undef HIPIMAGE_RETURN_FROM_DRIVER
#undef HIPIMAGE_DEFAULT
#undef HIPIMAGE_API
