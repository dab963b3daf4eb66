// hipimage's host interface for C99, and for other languages through it. It follows the C++ one,
// whose headers say more of each operation.
//
// A function that fails changes nothing, sets a handle that it was to make to NULL, and leaves its
// cause to hipimageGetLastErrorString. Destroying NULL succeeds.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stddef.h>
#include <stdint.h>

#include <hipimage/detail/export.hpp>

#ifdef __cplusplus
#define HIPIMAGE_ANY_INT : int
extern "C" {
#else
#define HIPIMAGE_ANY_INT
#endif

// Status

typedef enum HIPIMAGE_ANY_INT {
  hipimageSuccess = 0,
  hipimageErrorInvalidArgument = 1,  // a value is wrong, past a limit, or does not fit its binding
  hipimageErrorInvalidHandle = 2,    // null, destroyed, or of another kind
  hipimageErrorUnsupported = 3,      // the GPU, HIP or this version of hipimage cannot do it
  hipimageErrorOutOfMemory = 4,
  hipimageErrorBadCodeObject = 5,
  hipimageErrorHip = 6,  // a HIP call failed
  hipimageErrorInternal = 7
} hipimageStatus_t;

// Such as "hipimageErrorHip".
HIPIMAGE_EXPORT const char* hipimageGetErrorName(hipimageStatus_t status);
// The cause and remedy of this thread's last failure, valid until its next. Empty before the first.
HIPIMAGE_EXPORT const char* hipimageGetLastErrorString(void);
// 10000 * major + 100 * minor + patch.
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetVersion(int* version);

// Handles

typedef struct hipimageImage* hipimageImage_t;  // an image or a view
typedef struct hipimageExternalMemory* hipimageExternalMemory_t;
typedef struct hipimageSampler* hipimageSampler_t;
typedef struct hipimageModule* hipimageModule_t;
typedef struct hipimageKernel* hipimageKernel_t;
typedef struct hipimageBindings* hipimageBindings_t;

// Each struct starts with its own size, so that later versions can add fields at its end. Begin
// with its _INIT macro, which also gives the C++ interface's defaults.

// As a count or a size: all that remains.
#define HIPIMAGE_ALL INT32_MAX
#define HIPIMAGE_CURRENT_DEVICE (-1)

// Formats and limits

// hipimageFormatR32Float, hipimageFormatRgba8Unorm, ...
typedef enum HIPIMAGE_ANY_INT {
  hipimageFormatUndefined = 0,
#define HIPIMAGE_FORMAT(name, number, ...) hipimageFormat##name = (number),
#include <hipimage/detail/formats.def>
} hipimageFormat_t;

typedef struct {
  uint32_t size;
  int32_t bytes;  // of one sample of one texel, or of a compressed block of 4x4 texels
  int32_t channels;
  // What the device can do with it: 0 or 1.
  int32_t load, store, filter, compare, atomic, multisample, buffer;
} hipimageFormatInfo_t;
#define HIPIMAGE_FORMAT_INFO_INIT {sizeof(hipimageFormatInfo_t), 0, 0, 0, 0, 0, 0, 0, 0, 0}

// Each is the largest value that works, but for the alignments, in bytes, of the user's memory.
typedef struct {
  uint32_t size;
  int32_t size1d, size2d, size3d, layers, samples, bufferTexels;
  int32_t addressAlignment, rowPitchAlignment;
} hipimageLimits_t;
#define HIPIMAGE_LIMITS_INIT {sizeof(hipimageLimits_t), 0, 0, 0, 0, 0, 0, 0, 0}

// `name` is such as "R32Float".
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetFormat(hipimageFormat_t* format, const char* name);
// From a VkFormat or a DXGI_FORMAT, and back.
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetFormatFromVulkan(hipimageFormat_t* format,
                                                             uint32_t number);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetFormatFromDxgi(hipimageFormat_t* format,
                                                           uint32_t number);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetFormatNumbers(uint32_t* vulkan, uint32_t* dxgi,
                                                          hipimageFormat_t format);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetFormatInfo(hipimageFormatInfo_t* info,
                                                       hipimageFormat_t format, int device);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetLimits(hipimageLimits_t* limits, int device);

// Images and views

typedef enum HIPIMAGE_ANY_INT {
  hipimageLayoutNative = 0,
  hipimageLayoutPlain = 1
} hipimageLayout_t;

// A zero height, depth or layer count means that the image lacks that axis.
typedef struct {
  uint32_t size;
  hipimageFormat_t format;
  int32_t width, height, depth;
  int32_t layers;  // with `cube`, the number of cubes
  int32_t levels, samples;
  int32_t cube;
  hipimageLayout_t layout;
} hipimageImageDesc_t;
#define HIPIMAGE_IMAGE_DESC_INIT \
  {sizeof(hipimageImageDesc_t), hipimageFormatUndefined, 0, 0, 0, 0, 1, 1, 0, hipimageLayoutNative}

typedef enum HIPIMAGE_ANY_INT {
  hipimageChannelZero = 0,
  hipimageChannelOne = 1,
  hipimageChannelR = 4,
  hipimageChannelG = 5,
  hipimageChannelB = 6,
  hipimageChannelA = 7
} hipimageChannel_t;

typedef struct {
  uint32_t size;
  hipimageFormat_t format;  // another of the same size; Undefined keeps the image's
  int32_t firstLevel, levels;
  int32_t firstLayer, layers;
  hipimageChannel_t r, g, b, a;  // where each channel that a kernel reads comes from
} hipimageViewDesc_t;
#define HIPIMAGE_VIEW_DESC_INIT \
  {sizeof(hipimageViewDesc_t),  \
   hipimageFormatUndefined,     \
   0,                           \
   HIPIMAGE_ALL,                \
   0,                           \
   HIPIMAGE_ALL,                \
   hipimageChannelR,            \
   hipimageChannelG,            \
   hipimageChannelB,            \
   hipimageChannelA}

// On the current device. Its texels are unspecified until written.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateImage(hipimageImage_t* image,
                                                     const hipimageImageDesc_t* desc);
// These two are over the caller's device memory. A pitch of zero means no padding.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateImageOverMemory(hipimageImage_t* image,
                                                               const hipimageImageDesc_t* desc,
                                                               void* memory, size_t rowPitch,
                                                               size_t slicePitch);
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateBufferImage(hipimageImage_t* image,
                                                           hipimageFormat_t format, void* memory,
                                                           int texels, hipimageLayout_t layout);
// A view keeps its image's memory alive.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateView(hipimageImage_t* view, hipimageImage_t image,
                                                    const hipimageViewDesc_t* desc);
// One layer of an array, as an image that is no array.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateLayerView(hipimageImage_t* view,
                                                         hipimageImage_t image, int layer);
// The faces of a cube or cube array, as a 2D array.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateFacesView(hipimageImage_t* view,
                                                         hipimageImage_t image);
// Freeing the memory waits for queued work, as hipFree does.
HIPIMAGE_EXPORT hipimageStatus_t hipimageDestroyImage(hipimageImage_t image);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetImageDesc(hipimageImageDesc_t* desc,
                                                      hipimageImage_t image);
// Where the first level of an image with hipimageLayoutPlain lies in device memory.
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetImageMemory(void** memory, size_t* rowPitch,
                                                        size_t* slicePitch, hipimageImage_t image);

// Memory that another API has exported, on the current device. The caller keeps `fd`. An image over
// the memory keeps it alive.

HIPIMAGE_EXPORT hipimageStatus_t hipimageImportMemory(hipimageExternalMemory_t* memory, int fd,
                                                      size_t bytes, int isDedicated);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDestroyExternalMemory(hipimageExternalMemory_t memory);
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateImageOverExternalMemory(
    hipimageImage_t* image, const hipimageImageDesc_t* desc, hipimageExternalMemory_t memory,
    size_t offset, size_t rowPitch, size_t slicePitch);
// RADV's own image, as ExternalMemory::view_in_place gives it.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateImageInPlace(hipimageImage_t* image,
                                                            const hipimageImageDesc_t* desc,
                                                            hipimageExternalMemory_t memory);

// Transfers

// A box of texels in one level. Each face of a cube is a layer: 6 * cube + face.
typedef struct {
  uint32_t size;
  int32_t x, y, z;
  int32_t width, height, depth;
  int32_t level;
  int32_t firstLayer, layers;
} hipimageRegion_t;
#define HIPIMAGE_REGION_INIT \
  {sizeof(hipimageRegion_t), 0, 0, 0, HIPIMAGE_ALL, HIPIMAGE_ALL, HIPIMAGE_ALL, 0, 0, HIPIMAGE_ALL}

// Raw texels, in host or device memory of `bytes` bytes, in the order layer or z, row, pixel,
// sample, channel. A null region is all of level 0, and a pitch of zero means no padding.
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetTexelBytes(size_t* bytes, hipimageImage_t image,
                                                       const hipimageRegion_t* region);
HIPIMAGE_EXPORT hipimageStatus_t hipimageUpload(hipimageImage_t image,
                                                const hipimageRegion_t* region, const void* source,
                                                size_t bytes, size_t rowPitch, size_t slicePitch);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDownload(hipimageImage_t image,
                                                  const hipimageRegion_t* region, void* destination,
                                                  size_t bytes, size_t rowPitch, size_t slicePitch);
// The memory must stay valid until the stream has run these.
HIPIMAGE_EXPORT hipimageStatus_t hipimageUploadAsync(hipimageImage_t image,
                                                     const hipimageRegion_t* region,
                                                     const void* source, size_t bytes,
                                                     size_t rowPitch, size_t slicePitch,
                                                     hipStream_t stream);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDownloadAsync(hipimageImage_t image,
                                                       const hipimageRegion_t* region,
                                                       void* destination, size_t bytes,
                                                       size_t rowPitch, size_t slicePitch,
                                                       hipStream_t stream);

// Operations, each queued on its stream

typedef enum HIPIMAGE_ANY_INT {
  hipimageResolveAverage = 0,
  hipimageResolveMin = 1,
  hipimageResolveMax = 2,
  hipimageResolveSampleZero = 3
} hipimageResolveMode_t;

// With both regions null, it copies every level.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCopy(hipimageImage_t destination,
                                              const hipimageRegion_t* to, hipimageImage_t source,
                                              const hipimageRegion_t* from, hipStream_t stream);
// The same, but each texel is converted to the destination's format.
HIPIMAGE_EXPORT hipimageStatus_t hipimageConvert(hipimageImage_t destination,
                                                 const hipimageRegion_t* to, hipimageImage_t source,
                                                 const hipimageRegion_t* from, hipStream_t stream);
// With a null region, it clears every level.
HIPIMAGE_EXPORT hipimageStatus_t hipimageClear(hipimageImage_t image,
                                               const hipimageRegion_t* region, const double rgba[4],
                                               hipStream_t stream);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGenerateMips(hipimageImage_t image, hipStream_t stream);
HIPIMAGE_EXPORT hipimageStatus_t hipimageResolve(hipimageImage_t destination,
                                                 hipimageImage_t source, hipimageResolveMode_t mode,
                                                 hipStream_t stream);

// Samplers

typedef enum HIPIMAGE_ANY_INT {
  hipimageFilterNearest = 0,
  hipimageFilterLinear = 1
} hipimageFilter_t;

typedef enum HIPIMAGE_ANY_INT {
  hipimageAddressRepeat = 0,
  hipimageAddressMirroredRepeat = 1,
  hipimageAddressClampToEdge = 2,
  hipimageAddressMirrorClampToEdge = 3,
  hipimageAddressClampToBorder = 6
} hipimageAddress_t;

typedef enum HIPIMAGE_ANY_INT {
  hipimageReductionWeightedAverage = 0,
  hipimageReductionMin = 1,
  hipimageReductionMax = 2
} hipimageReduction_t;

typedef enum HIPIMAGE_ANY_INT {
  hipimageBorderTransparentBlack = 0,
  hipimageBorderOpaqueBlack = 1,
  hipimageBorderOpaqueWhite = 2
} hipimageBorderColor_t;

// A texel passes if `reference <operation> texel`.
typedef enum HIPIMAGE_ANY_INT {
  hipimageCompareNone = -1,
  hipimageCompareNever = 0,
  hipimageCompareLess = 1,
  hipimageCompareEqual = 2,
  hipimageCompareLessOrEqual = 3,
  hipimageCompareGreater = 4,
  hipimageCompareNotEqual = 5,
  hipimageCompareGreaterOrEqual = 6,
  hipimageCompareAlways = 7
} hipimageCompare_t;

typedef struct {
  uint32_t size;
  hipimageFilter_t filter, mipFilter;
  hipimageAddress_t addressX, addressY, addressZ;
  int32_t normalized;
  float lodBias, minLod, maxLod;
  int32_t maxAnisotropy;
  hipimageReduction_t reduction;
  hipimageBorderColor_t borderColor;
  hipimageCompare_t compare;
  int32_t seamlessCube;
} hipimageSamplerDesc_t;
#define HIPIMAGE_SAMPLER_DESC_INIT   \
  {sizeof(hipimageSamplerDesc_t),    \
   hipimageFilterNearest,            \
   hipimageFilterNearest,            \
   hipimageAddressClampToEdge,       \
   hipimageAddressClampToEdge,       \
   hipimageAddressClampToEdge,       \
   1,                                \
   0,                                \
   0,                                \
   1000,                             \
   1,                                \
   hipimageReductionWeightedAverage, \
   hipimageBorderTransparentBlack,   \
   hipimageCompareNone,              \
   1}

HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateSampler(hipimageSampler_t* sampler,
                                                       const hipimageSamplerDesc_t* desc);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDestroySampler(hipimageSampler_t sampler);
// The description as it takes effect.
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetSamplerDesc(hipimageSamplerDesc_t* desc,
                                                        hipimageSampler_t sampler);

// Modules and kernels. Code stays loaded while a module, a kernel or bindings refer to it.

// A code object or a bundle, loaded on the current device.
HIPIMAGE_EXPORT hipimageStatus_t hipimageLoadModule(hipimageModule_t* module, const void* code,
                                                    size_t bytes);
HIPIMAGE_EXPORT hipimageStatus_t hipimageLoadModuleFile(hipimageModule_t* module, const char* path);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDestroyModule(hipimageModule_t module);
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetKernelCount(int* count, hipimageModule_t module);
// The name is valid until the module is destroyed.
HIPIMAGE_EXPORT hipimageStatus_t hipimageGetKernelName(const char** name, hipimageModule_t module,
                                                       int index);
// By its name in the source, or by its symbol where that is ambiguous.
HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateKernel(hipimageKernel_t* kernel,
                                                      hipimageModule_t module, const char* name);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDestroyKernel(hipimageKernel_t kernel);

// Bindings: one kernel's arguments. They do not keep images alive, and a launch copies them.

typedef enum HIPIMAGE_ANY_INT {
  hipimageAccessRead = 0,
  hipimageAccessWrite = 1,
  hipimageAccessReadWrite = 2
} hipimageAccess_t;

HIPIMAGE_EXPORT hipimageStatus_t hipimageCreateBindings(hipimageBindings_t* bindings,
                                                        hipimageKernel_t kernel);
HIPIMAGE_EXPORT hipimageStatus_t hipimageDestroyBindings(hipimageBindings_t bindings);
// Each kind of resource, and each access, counts its IDs from 0 in argument order.
HIPIMAGE_EXPORT hipimageStatus_t hipimageBindImage(hipimageBindings_t bindings,
                                                   hipimageAccess_t access, int id,
                                                   hipimageImage_t image);
HIPIMAGE_EXPORT hipimageStatus_t hipimageBindSampler(hipimageBindings_t bindings, int id,
                                                     hipimageSampler_t sampler);
// `bytes` is 4 for a Counter, and 8 for a Counter64.
HIPIMAGE_EXPORT hipimageStatus_t hipimageBindCounter(hipimageBindings_t bindings, int id,
                                                     void* memory, size_t bytes);
// `bytes` may be 0. Otherwise it is checked for overlaps, and against HIP's allocation if any.
HIPIMAGE_EXPORT hipimageStatus_t hipimageBindBuffer(hipimageBindings_t bindings, int id,
                                                    const void* memory, size_t bytes);
// Sets any argument by its position.
HIPIMAGE_EXPORT hipimageStatus_t hipimageSetArgument(hipimageBindings_t bindings, int argument,
                                                     const void* value, size_t bytes);
HIPIMAGE_EXPORT hipimageStatus_t hipimageLaunch(hipimageBindings_t bindings, unsigned gridX,
                                                unsigned gridY, unsigned gridZ, unsigned blockX,
                                                unsigned blockY, unsigned blockZ,
                                                size_t sharedBytes, hipStream_t stream);

#ifdef __cplusplus
}
#endif
#undef HIPIMAGE_ANY_INT
