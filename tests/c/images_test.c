#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for memfd_create
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"

static const double kNine[4] = {9, 0, 0, 0};

static void queries(void) {
  int version = -1;
  OK(hipimageGetVersion(&version));
  CHECK(version >= 100);

  hipimageFormat_t format = hipimageFormatUndefined;
  OK(hipimageGetFormat(&format, "Rg16Uint"));
  CHECK(format == hipimageFormatRg16Uint);
  hipimageFormatInfo_t info = HIPIMAGE_FORMAT_INFO_INIT;
  OK(hipimageGetFormatInfo(&info, format, HIPIMAGE_CURRENT_DEVICE));
  CHECK(info.bytes == 4 && info.channels == 2 && info.load && !info.filter && !info.atomic);

  hipimageLimits_t limits = HIPIMAGE_LIMITS_INIT;
  OK(hipimageGetLimits(&limits, 0));
  CHECK(limits.samples == 8);
  OK(hipimageDestroyImage(create(floats(limits.size2d, 1))));
  hipimageImageDesc_t desc = floats(limits.size2d + 1, 1);
  hipimageImage_t image;
  INVALID(hipimageCreateImage(&image, &desc), "width");
}

static void format_numbers(void) {
  hipimageFormat_t format = hipimageFormatUndefined;
  uint32_t vulkan = 0, dxgi = 0;
  OK(hipimageGetFormatFromVulkan(&format, 97));
  OK(hipimageGetFormatNumbers(&vulkan, &dxgi, format));
  CHECK(format == hipimageFormatRgba16Float && vulkan == 97 && dxgi == 10);
  FAILS(hipimageGetFormatFromDxgi(&format, 103), hipimageErrorUnsupported, "DXGI_FORMAT 103");
}

// The simulator takes a file in memory for exported memory.
static void external_memory(void) {
  const float texels[] = {1, 2, 3, 4};
  const int file = memfd_create("texels", 0);
  CHECK(write(file, texels, sizeof texels) == sizeof texels);
  hipimageExternalMemory_t memory;
  hipimageImage_t image, refused;
  hipimageImageDesc_t desc = floats(2, 1);
  desc.layout = hipimageLayoutPlain;
  OK(hipimageImportMemory(&memory, file, sizeof texels, 0));
  close(file);
  OK(hipimageCreateImageOverExternalMemory(&image, &desc, memory, 8, 0, 0));
  INVALID(hipimageCreateImageOverExternalMemory(&refused, &desc, memory, 12, 0, 0), "has 16");
  FAILS(hipimageCreateImageInPlace(&refused, &desc, memory), hipimageErrorUnsupported,
        "have it copied");
  OK(hipimageDestroyExternalMemory(memory));
  CHECK(HOLDS(image, 3, 4));
  OK(hipimageDestroyImage(image));
  INVALID(hipimageImportMemory(&memory, -1, 16, 0), "not open");
}

static void compressed_blocks(void) {
  const uint32_t white[] = {0xff, 0};
  hipimageImageDesc_t desc = floats(2, 1);
  hipimageImage_t decoded = create(desc);
  OK(hipimageGetFormatFromDxgi(&desc.format, 80));
  CHECK(desc.format == hipimageFormatBc4Unorm);
  hipimageImage_t blocks = create(desc);
  OK(hipimageUpload(blocks, NULL, white, sizeof white, 0, 0));
  OK(hipimageConvert(decoded, NULL, blocks, NULL, NULL));
  CHECK(HOLDS(decoded, 1, 1));
  FAILS(hipimageConvert(blocks, NULL, decoded, NULL, NULL), hipimageErrorUnsupported, "no encoder");
  OK(hipimageDestroyImage(blocks));
  OK(hipimageDestroyImage(decoded));
}

static void transfers(void) {
  hipimageImage_t image = create(floats(3, 2));
  const float padded[] = {1, 2, 3, -1, 4, 5, 6, -1};
  OK(hipimageUpload(image, NULL, padded, sizeof padded, 16, 0));
  CHECK(HOLDS(image, 1, 2, 3, 4, 5, 6));

  hipimageRegion_t corner = HIPIMAGE_REGION_INIT;
  corner.x = corner.y = 1;
  size_t bytes = 0;
  OK(hipimageGetTexelBytes(&bytes, image, &corner));
  CHECK(bytes == 8);

  hipStream_t stream = NULL;
  float before[2] = {0};
  CHECK(hipStreamCreate(&stream) == hipSuccess);
  OK(hipimageDownloadAsync(image, &corner, before, bytes, 0, 0, stream));
  OK(hipimageUploadAsync(image, &corner, padded, bytes, 0, 0, stream));
  CHECK(hipStreamSynchronize(stream) == hipSuccess);
  CHECK(before[0] == 5 && before[1] == 6);
  CHECK(HOLDS(image, 1, 2, 3, 4, 1, 2));
  OK(hipimageDestroyImage(image));
  CHECK(hipStreamDestroy(stream) == hipSuccess);
}

static void operations(void) {
  hipimageImageDesc_t desc = floats(2, 1);
  desc.samples = 4;
  hipimageImage_t samples = create(desc);
  desc.samples = 1;
  desc.levels = 2;
  hipimageImage_t pixels = create(desc), copy = create(desc), level = NULL;

  const float texels[] = {4, 1, 8, 3, 5, 6, 7, 14};
  const float resolved[][2] = {{4, 8}, {1, 5}, {8, 14}, {4, 5}};
  OK(hipimageUpload(samples, NULL, texels, sizeof texels, 0, 0));
  for (int mode = hipimageResolveSampleZero; mode >= hipimageResolveAverage; --mode) {
    OK(hipimageResolve(pixels, samples, (hipimageResolveMode_t)mode, NULL));
    CHECK(holds(pixels, resolved[mode], 8));
  }
  INVALID(hipimageResolve(pixels, samples, (hipimageResolveMode_t)9, NULL), "9");

  hipimageViewDesc_t second = HIPIMAGE_VIEW_DESC_INIT;
  second.firstLevel = 1;
  OK(hipimageCreateView(&level, copy, &second));
  OK(hipimageGenerateMips(pixels, NULL));
  OK(hipimageCopy(copy, NULL, pixels, NULL, NULL));
  CHECK(HOLDS(level, 6));

  hipimageRegion_t left = HIPIMAGE_REGION_INIT, right = HIPIMAGE_REGION_INIT;
  left.width = right.x = 1;
  OK(hipimageCopy(copy, &left, pixels, &right, NULL));
  OK(hipimageClear(copy, &right, kNine, NULL));
  CHECK(HOLDS(copy, 8, 9));
  OK(hipimageClear(copy, NULL, kNine, NULL));

  // A view keeps the memory of its image.
  OK(hipimageDestroyImage(copy));
  CHECK(HOLDS(level, 9));
  OK(hipimageDestroyImage(level));
  OK(hipimageDestroyImage(pixels));
  OK(hipimageDestroyImage(samples));
}

static void cube_views(void) {
  hipimageImageDesc_t desc = floats(1, 1), got = HIPIMAGE_IMAGE_DESC_INIT;
  desc.cube = 1;
  hipimageImage_t cube = create(desc), faces = NULL, face = NULL;
  OK(hipimageGetImageDesc(&got, cube));
  CHECK(memcmp(&got, &desc, sizeof desc) == 0);
  OK(hipimageUpload(cube, NULL, (const float[]){10, 11, 12, 13, 14, 15}, 24, 0, 0));
  OK(hipimageCreateFacesView(&faces, cube));
  OK(hipimageGetImageDesc(&got, faces));
  CHECK(got.layers == 6 && !got.cube);
  OK(hipimageCreateLayerView(&face, faces, 4));
  CHECK(HOLDS(face, 14));
  OK(hipimageDestroyImage(face));
  OK(hipimageDestroyImage(faces));
  OK(hipimageDestroyImage(cube));
}

static void own_memory(void) {
  void* memory = NULL;
  const float texels[65] = {[0] = 1, [1] = 2, [64] = 3};
  CHECK(hipMalloc(&memory, 512) == hipSuccess);
  CHECK(hipMemcpy(memory, texels, sizeof texels, hipMemcpyHostToDevice) == hipSuccess);
  hipimageImageDesc_t desc = floats(1, 2);
  hipimageImage_t image = NULL;
  for (int layout = hipimageLayoutNative; layout <= hipimageLayoutPlain; ++layout) {
    desc.layout = (hipimageLayout_t)layout;
    OK(hipimageCreateImageOverMemory(&image, &desc, memory, 256, 0));
    CHECK(HOLDS(image, 1, 3));
    OK(hipimageDestroyImage(image));
  }
  OK(hipimageCreateBufferImage(&image, hipimageFormatR32Float, memory, 2, hipimageLayoutPlain));
  CHECK(HOLDS(image, 1, 2));
  void* found = NULL;
  size_t row_pitch = 0, slice_pitch = 0;
  OK(hipimageGetImageMemory(&found, &row_pitch, &slice_pitch, image));
  CHECK(found == memory && row_pitch == 8);
  OK(hipimageDestroyImage(image));
  CHECK(hipFree(memory) == hipSuccess);
}

static void samplers(void) {
  const hipimageSamplerDesc_t desc = {sizeof desc,
                                      hipimageFilterLinear,
                                      hipimageFilterNearest,
                                      hipimageAddressMirroredRepeat,
                                      hipimageAddressClampToBorder,
                                      hipimageAddressMirrorClampToEdge,
                                      1,
                                      -0.5F,
                                      1,
                                      3,
                                      4,
                                      hipimageReductionMax,
                                      hipimageBorderOpaqueBlack,
                                      hipimageCompareNone,
                                      0};
  hipimageSamplerDesc_t got = HIPIMAGE_SAMPLER_DESC_INIT;
  hipimageSampler_t sampler = NULL;
  OK(hipimageCreateSampler(&sampler, &desc));
  OK(hipimageGetSamplerDesc(&got, sampler));
  CHECK(memcmp((const char*)&got, (const char*)&desc, sizeof desc) == 0);
  OK(hipimageDestroySampler(sampler));
}

void test_images(void) {
  queries();
  format_numbers();
  external_memory();
  compressed_blocks();
  transfers();
  operations();
  cube_views();
  own_memory();
  samplers();
}
