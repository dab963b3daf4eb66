// A texture program that knows nothing of hipimage. Stock HIP builds it for a Radeon, and with
// `hipimage cc --drop-in` it runs on an Instinct GPU too.
//
// It draws a tiled floor, grades its colours through a 3D table, and checks each pixel on the host.
//   stock_textures PICTURE.png [EARLIER.png]    also compares with the picture of another build

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "picture.hpp"

namespace {

constexpr int kWidth = 320, kHeight = 200, kTile = 32, kGrades = 8;
// Weights have eight bits, and a pixel has been through five blends and a rounding.
constexpr float kTolerance = 4 / 255.0F;

void check(hipError_t status) {
  if (status != hipSuccess) throw std::runtime_error(hipGetErrorName(status));
}

__host__ __device__ float2 on_floor(int x, int y) {
  const float distance = 120 / (y + 24.5F), across = (x + 0.5F - kWidth / 2.0F) / 100 * distance;
  return make_float2(0.9F * across + 0.8F * distance, 1.8F * distance - 0.4F * across);
}

__global__ void draw(hipTextureObject_t tile, hipTextureObject_t grades, hipTextureObject_t light,
                     hipSurfaceObject_t frame) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const float2 at = on_floor(x, y);
  const float4 lit =
      tex2D<float4>(tile, at.x, at.y) * (tex1Dfetch<float>(light, y) * (kGrades - 1));
  surf2Dwrite(tex3D<float4>(grades, lit.x + 0.5F, lit.y + 0.5F, lit.z + 0.5F), frame,
              x * sizeof(float4), y);
}

uchar4 tile_texel(int x, int y) {
  x &= kTile - 1, y &= kTile - 1;
  if (std::hypot(x - 15.5F, y - 15.5F) < 7) return make_uchar4(250, 190, 60, 255);
  return (x < kTile / 2) == (y < kTile / 2) ? make_uchar4(235, 230, 220, 255)
                                            : make_uchar4(30, 90, 150, 255);
}

float light_of_row(int y) { return 0.2F + 0.8F * y / kHeight; }

// It is linear, so a filtered table holds it exactly.
float4 graded(float4 c) {
  return make_float4(0.9F * c.x + 0.1F * c.y, 0.05F * c.x + 0.9F * c.y, 0.8F * c.z + 0.1F, 1);
}

float4 expected(int x, int y) {
  const float2 at = on_floor(x, y) * float(kTile) - 0.5F;
  float4 sum = make_float4(0, 0, 0, 0);
  for (int corner = 0; corner < 4; ++corner) {
    const int i = int(std::floor(at.x)) + corner % 2, j = int(std::floor(at.y)) + corner / 2;
    const uchar4 texel = tile_texel(i, j);
    sum += make_float4(texel.x, texel.y, texel.z, 0) *
           ((1 - std::abs(at.x - i)) * (1 - std::abs(at.y - j)));
  }
  return graded(sum * (light_of_row(y) / 255));
}

hipTextureObject_t make_texture(const hipResourceDesc& resource, const hipTextureDesc& desc) {
  hipTextureObject_t texture = {};
  check(hipCreateTextureObject(&texture, &resource, &desc, nullptr));
  return texture;
}

hipResourceDesc make_array(hipChannelFormatDesc channels, hipExtent extent, unsigned flags = 0) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  check(hipMalloc3DArray(&resource.res.array.array, &channels, extent, flags));
  return resource;
}

hipTextureObject_t make_tile() {
  std::vector<uchar4> texels(kTile * kTile);
  for (int i = 0; i < kTile * kTile; ++i) texels[i] = tile_texel(i % kTile, i / kTile);
  const hipResourceDesc resource =
      make_array(hipCreateChannelDesc(8, 8, 8, 8, hipChannelFormatKindUnsigned), {kTile, kTile, 0});
  check(hipMemcpy2DToArray(resource.res.array.array, 0, 0, texels.data(), 4 * kTile, 4 * kTile,
                           kTile, hipMemcpyHostToDevice));
  hipTextureDesc desc = {};
  desc.addressMode[0] = desc.addressMode[1] = hipAddressModeWrap;
  desc.filterMode = hipFilterModeLinear;
  desc.readMode = hipReadModeNormalizedFloat;
  desc.normalizedCoords = 1;
  return make_texture(resource, desc);
}

hipTextureObject_t make_grades() {
  std::vector<float4> texels(kGrades * kGrades * kGrades);
  for (int i = 0; i < int(texels.size()); ++i) {
    const int r = i % kGrades, g = i / kGrades % kGrades, b = i / kGrades / kGrades;
    texels[i] = graded(make_float4(r, g, b, 0) / float(kGrades - 1));
  }
  hipMemcpy3DParms copy = {};
  copy.extent = make_hipExtent(kGrades, kGrades, kGrades);
  const hipResourceDesc resource = make_array(hipCreateChannelDesc<float4>(), copy.extent);
  copy.srcPtr = make_hipPitchedPtr(texels.data(), kGrades * sizeof(float4), kGrades, kGrades);
  copy.dstArray = resource.res.array.array;
  copy.kind = hipMemcpyHostToDevice;
  check(hipMemcpy3D(&copy));
  hipTextureDesc desc = {};
  std::fill_n(desc.addressMode, 3, hipAddressModeClamp);
  desc.filterMode = hipFilterModeLinear;
  return make_texture(resource, desc);
}

hipTextureObject_t make_light() {
  float rows[kHeight];
  for (int y = 0; y < kHeight; ++y) rows[y] = light_of_row(y);
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {nullptr, hipCreateChannelDesc<float>(), sizeof rows};
  check(hipMalloc(&resource.res.linear.devPtr, sizeof rows));
  check(hipMemcpy(resource.res.linear.devPtr, rows, sizeof rows, hipMemcpyHostToDevice));
  return make_texture(resource, {});
}

samples::Picture render() {
  const hipResourceDesc target =
      make_array(hipCreateChannelDesc<float4>(), {kWidth, kHeight, 0}, hipArraySurfaceLoadStore);
  hipSurfaceObject_t frame = {};
  check(hipCreateSurfaceObject(&frame, &target));
  draw<<<dim3(kWidth / 32, kHeight / 8), dim3(32, 8)>>>(make_tile(), make_grades(), make_light(),
                                                        frame);
  check(hipGetLastError());

  samples::Picture picture(samples::Format::Rgba32Float, kWidth, kHeight);
  const size_t row = kWidth * sizeof(float4);
  check(hipMemcpy2DFromArray(picture.bytes.data(), row, target.res.array.array, 0, 0, row, kHeight,
                             hipMemcpyDeviceToHost));
  check(hipDeviceReset());
  return convert(picture, samples::Format::Rgba8Unorm);
}

bool agrees(const samples::Picture& picture, const char* name, const samples::Painter& reference) {
  const double worst = largest_difference(picture, reference);
  std::printf("%s %s: the largest difference is %.1f of 255\n",
              worst <= kTolerance ? "Agrees with" : "DIFFERS from", name, worst * 255);
  return worst <= kTolerance;
}

}  // namespace

int main(int argc, char** argv) try {
  if ((argc != 2 && argc != 3) || argv[1][0] == '-') {
    std::puts("usage: stock_textures PICTURE.png [EARLIER.png]");
    return argc == 2 && std::strcmp(argv[1], "--help") == 0 ? 0 : 1;
  }
  const samples::Picture picture = render();
  write_png(argv[1], picture);
  bool right = agrees(picture, "the host", [](int x, int y) {
    const float4 colour = expected(x, y);
    return samples::Rgba{colour.x, colour.y, colour.z, colour.w};
  });
  if (argc == 3) {
    const samples::Picture earlier = samples::read_picture(argv[2]);
    if (earlier.width != kWidth || earlier.height != kHeight)
      throw std::runtime_error("the earlier picture has another size");
    right &= agrees(picture, argv[2], [&](int x, int y) { return earlier.at(x, y); });
  }
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "stock_textures: %s\n", error.what());
  return 1;
}
