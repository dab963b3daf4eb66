#include <pthread.h>

#include "check.h"

#define NO_HANDLE(call) FAILS(call, hipimageErrorInvalidHandle, "")

static void nulls(hipimageImage_t image) {
  hipimageImageDesc_t desc = floats(4, 4);
  hipimageImage_t made = image;
  hipimageSampler_t sampler;
  hipimageModule_t module;
  hipimageFormat_t format;
  INVALID(hipimageGetVersion(NULL), "hipimageGetVersion: `version` is null");
  INVALID(hipimageGetFormat(NULL, "R8Unorm"), "`format` is null");
  INVALID(hipimageGetFormat(&format, NULL), "`name` is null");
  INVALID(hipimageGetFormatInfo(NULL, hipimageFormatR8Unorm, 0), "`info` is null");
  INVALID(hipimageGetLimits(NULL, 0), "`limits` is null");
  INVALID(hipimageCreateImage(NULL, &desc), "`image` is null");
  INVALID(hipimageCreateImage(&made, NULL), "`desc` is null");
  CHECK(made == NULL);
  INVALID(hipimageCreateImageOverMemory(&made, &desc, NULL, 0, 0), "memory");
  INVALID(hipimageCreateBufferImage(&made, desc.format, NULL, 4, hipimageLayoutNative), "memory");
  INVALID(hipimageCreateView(&made, image, NULL), "`desc` is null");
  INVALID(hipimageGetImageDesc(NULL, image), "`desc` is null");
  INVALID(hipimageGetTexelBytes(NULL, image, NULL), "`bytes` is null");
  INVALID(hipimageUpload(image, NULL, NULL, 64, 0, 0), "null");
  INVALID(hipimageDownloadAsync(image, NULL, NULL, 64, 0, 0, NULL), "null");
  INVALID(hipimageClear(image, NULL, NULL, NULL), "`rgba` is null");
  INVALID(hipimageCreateSampler(&sampler, NULL), "`desc` is null");
  INVALID(hipimageLoadModule(&module, NULL, 64), "`code` is null");
  INVALID(hipimageLoadModuleFile(&module, NULL), "`path` is null");

  OK(hipimageDestroyImage(NULL));
  OK(hipimageDestroySampler(NULL));
  OK(hipimageDestroyModule(NULL));
  OK(hipimageDestroyKernel(NULL));
  OK(hipimageDestroyBindings(NULL));
}

// `bad` is no image, and no handle of any other kind but perhaps a sampler.
static void bad_handle(void* bad, hipimageImage_t image) {
  hipimageImageDesc_t desc = HIPIMAGE_IMAGE_DESC_INIT;
  hipimageImage_t view;
  hipimageKernel_t kernel;
  hipimageBindings_t bindings;
  double texels[8] = {0};
  int count;
  NO_HANDLE(hipimageGetImageDesc(&desc, bad));
  NO_HANDLE(hipimageCreateLayerView(&view, bad, 0));
  NO_HANDLE(hipimageUpload(bad, NULL, texels, 64, 0, 0));
  NO_HANDLE(hipimageDownload(bad, NULL, texels, 64, 0, 0));
  NO_HANDLE(hipimageCopy(image, NULL, bad, NULL, NULL));
  NO_HANDLE(hipimageClear(bad, NULL, texels, NULL));
  NO_HANDLE(hipimageGenerateMips(bad, NULL));
  NO_HANDLE(hipimageResolve(bad, image, hipimageResolveMin, NULL));
  NO_HANDLE(hipimageGetKernelCount(&count, bad));
  NO_HANDLE(hipimageCreateKernel(&kernel, bad, "kernel"));
  NO_HANDLE(hipimageCreateBindings(&bindings, bad));
  NO_HANDLE(hipimageBindImage(bad, hipimageAccessRead, 0, image));
  NO_HANDLE(hipimageLaunch(bad, 1, 1, 1, 1, 1, 1, 0, NULL));
  if (bad != NULL) NO_HANDLE(hipimageDestroyImage(bad));
}

static void bad_handles(hipimageImage_t image) {
  hipimageImage_t destroyed = create(floats(4, 4));
  OK(hipimageDestroyImage(destroyed));
  hipimageImage_t successor = create(floats(4, 4));
  hipimageSamplerDesc_t desc = HIPIMAGE_SAMPLER_DESC_INIT;
  hipimageSampler_t sampler = NULL;
  OK(hipimageCreateSampler(&sampler, &desc));
  bad_handle(NULL, image);
  bad_handle(destroyed, image);
  bad_handle(sampler, image);
  bad_handle(&desc, image);
  OK(hipimageDestroySampler(sampler));
  OK(hipimageDestroyImage(successor));
}

static void bad_values(hipimageImage_t image) {
  hipimageImage_t made;
  hipimageFormat_t format;
  hipimageFormatInfo_t info = HIPIMAGE_FORMAT_INFO_INIT;
  INVALID(hipimageGetFormat(&format, "Rgb8"), "Rgba8Unorm");
  INVALID(hipimageGetFormatInfo(&info, (hipimageFormat_t)-3, 0), "-3");
  INVALID(hipimageGetFormatInfo(&info, hipimageFormatR8Unorm, 99), "99");
  CHECK(strcmp(hipimageGetErrorName(hipimageErrorInternal), "hipimageErrorInternal") == 0);
  CHECK(strcmp(hipimageGetErrorName((hipimageStatus_t)-1), "no hipimage status") == 0);

  hipimageImageDesc_t desc = floats(4, 4);
  desc.layout = (hipimageLayout_t)7;
  INVALID(hipimageCreateImage(&made, &desc), "layout");
  desc = floats(4, 4);
  desc.format = (hipimageFormat_t)999;
  INVALID(hipimageCreateImage(&made, &desc), "format");
  desc = floats(16384, 16384);
  desc.layers = 512;
  FAILS(hipimageCreateImage(&made, &desc), hipimageErrorOutOfMemory, "memory");

  hipimageViewDesc_t view = HIPIMAGE_VIEW_DESC_INIT;
  view.g = (hipimageChannel_t)2;
  INVALID(hipimageCreateView(&made, image, &view), "swizzle");
  hipimageSamplerDesc_t sampling = HIPIMAGE_SAMPLER_DESC_INIT;
  hipimageSampler_t sampler;
  sampling.addressY = (hipimageAddress_t)5;
  INVALID(hipimageCreateSampler(&sampler, &sampling), "enumerators");
}

static void struct_sizes(hipimageImage_t image) {
  struct {
    hipimageImageDesc_t desc;
    int32_t added;
  } later = {floats(4, 4), 0};
  hipimageImage_t made = NULL;
  later.desc.size = sizeof later;
  OK(hipimageCreateImage(&made, &later.desc));
  OK(hipimageDestroyImage(made));
  later.added = 1;
  FAILS(hipimageCreateImage(&made, &later.desc), hipimageErrorUnsupported, "newer");
  OK(hipimageGetImageDesc(&later.desc, image));
  CHECK(later.added == 0 && later.desc.size == sizeof later && later.desc.width == 4);

  later.desc.size = 0;
  INVALID(hipimageCreateImage(&made, &later.desc), "_INIT");
  later.desc.size = UINT32_MAX;
  INVALID(hipimageGetImageDesc(&later.desc, image), "_INIT");
}

// Programs built with the first release give these sizes, however the structs have grown since.
static void first_struct_sizes(hipimageImage_t image) {
  hipimageFormatInfo_t info = HIPIMAGE_FORMAT_INFO_INIT;
  hipimageLimits_t limits = HIPIMAGE_LIMITS_INIT;
  hipimageImageDesc_t desc = HIPIMAGE_IMAGE_DESC_INIT;
  hipimageViewDesc_t view = HIPIMAGE_VIEW_DESC_INIT;
  hipimageRegion_t region = HIPIMAGE_REGION_INIT;
  hipimageSamplerDesc_t sampling = HIPIMAGE_SAMPLER_DESC_INIT;
  info.size = desc.size = view.size = region.size = 40;
  limits.size = 36;
  sampling.size = 60;

  hipimageImage_t made = NULL;
  hipimageSampler_t sampler = NULL;
  size_t bytes = 0;
  OK(hipimageGetFormatInfo(&info, hipimageFormatR8Unorm, 0));
  OK(hipimageGetLimits(&limits, 0));
  OK(hipimageGetImageDesc(&desc, image));
  OK(hipimageGetTexelBytes(&bytes, image, &region));
  OK(hipimageCreateView(&made, image, &view));
  OK(hipimageCreateSampler(&sampler, &sampling));
  OK(hipimageDestroyImage(made));
  OK(hipimageDestroySampler(sampler));
}

static void* fail_elsewhere(void* unused) {
  CHECK(hipimageGetLastErrorString()[0] == '\0');
  INVALID(hipimageGetLimits(NULL, 0), "hipimageGetLimits");
  return unused;
}

static void errors_by_thread(void) {
  pthread_t thread;
  INVALID(hipimageGetVersion(NULL), "");
  CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0 &&
        pthread_join(thread, NULL) == 0);
  CHECK(strstr(hipimageGetLastErrorString(), "hipimageGetVersion"));
}

void test_misuse(void) {
  hipimageImage_t image = create(floats(4, 4));
  nulls(image);
  bad_handles(image);
  bad_values(image);
  struct_sizes(image);
  first_struct_sizes(image);
  errors_by_thread();
  OK(hipimageDestroyImage(image));
}
