// A host in the shape of a production renderer's. It opens HIP at run time, keeps driver-style
// texture objects in a table, and loads its kernels from a file.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <vector>

#include "hip_loader.hpp"
#include "shading.hpp"

namespace {

constexpr int kSide = 64, kFogSide = 8;

// What the textures hold, and how a GPU should read them.
struct Scene {
  Scene() {
    for (int i = 0; i < kMaterials * kSide * kSide; ++i) {
      const int x = i % kSide, y = i / kSide % kSide, slot = i / kSide / kSide;
      const bool is_light = (slot == 0 ? x / 8 + y / 8 : (x + y) / 8) % 2 == 0;
      for (int value : {is_light ? 200 : 120, 60 + x, 40 + 150 * slot, 255})
        materials.push_back(value);
    }
    for (int i = 0; i < kFogSide * kFogSide * kFogSide; ++i) {
      density.push_back(float(kFogSide - i / kFogSide % kFogSide) * float(3 + i % 5) / 64);
    }
  }

  // Between the two texels of an axis that are nearest to `at`.
  template <class Texel>
  static float blend(float at, int side, bool wraps, Texel texel) {
    const float place = at * float(side) - 0.5F, weight = place - std::floor(place);
    const auto inside = [&](int i) { return wraps ? i & (side - 1) : std::clamp(i, 0, side - 1); };
    const int first = int(std::floor(place));
    return texel(inside(first)) * (1 - weight) + texel(inside(first + 1)) * weight;
  }

  Colour material(int slot, float u, float v) const {
    const auto channel = [&](int which) {
      return blend(v, kSide, true, [&](int y) {
        return blend(u, kSide, true, [&](int x) {
          return float(materials[((slot * kSide + y) * kSide + x) * 4 + which]) / 255;
        });
      });
    };
    return {channel(0), channel(1), channel(2)};
  }

  float fog(float u, float v, float w) const {
    return blend(w, kFogSide, false, [&](int z) {
      return blend(v, kFogSide, false, [&](int y) {
        return blend(u, kFogSide, false,
                     [&](int x) { return density[(z * kFogSide + y) * kFogSide + x]; });
      });
    });
  }

  std::vector<unsigned char> materials;
  std::vector<float> density;
};

hipTextureObject_t make_texture(const Hip& hip, const HIP_RESOURCE_DESC& resource,
                                HIPaddress_mode mode) {
  const HIP_TEXTURE_DESC desc = {
      {mode, mode, mode}, HIP_TR_FILTER_MODE_LINEAR, HIP_TRSF_NORMALIZED_COORDINATES, {}};
  hipTextureObject_t texture = 0;
  hip.create_texture(&texture, &resource, &desc, nullptr);
  return texture;
}

hipTextureObject_t load_material(const Hip& hip, const Scene& scene, int slot) {
  constexpr size_t kPitch = size_t{kSide} * 4, kBytes = kPitch * kSide;
  HIP_RESOURCE_DESC resource = {};
  resource.type = HIP_RESOURCE_TYPE_PITCH2D;
  resource.rows = {nullptr, HIP_AD_FORMAT_UNSIGNED_INT8, 4, kSide, kSide, kPitch};
  hip.allocate(&resource.rows.memory, kBytes);
  hip.upload(resource.rows.memory, &scene.materials[slot * kBytes], kBytes);
  return make_texture(hip, resource, HIP_TR_ADDRESS_MODE_WRAP);
}

hipTextureObject_t load_fog(const Hip& hip, const Scene& scene) {
  constexpr size_t kPitch = kFogSide * sizeof(float);
  const HIP_ARRAY3D_DESCRIPTOR desc = {kFogSide, kFogSide, kFogSide, HIP_AD_FORMAT_FLOAT, 1, 0};
  HIP_RESOURCE_DESC resource = {};
  hip.create_array(&resource.array, &desc);
  const HIP_MEMCPY3D copy = {
      {0, 0, 0, 0, hipMemoryTypeHost, scene.density.data(), nullptr, nullptr, kPitch, kFogSide},
      {0, 0, 0, 0, hipMemoryTypeArray, nullptr, nullptr, resource.array, 0, 0},
      kPitch,
      kFogSide,
      kFogSide};
  hip.copy_box(&copy);
  return make_texture(hip, resource, HIP_TR_ADDRESS_MODE_CLAMP);
}

std::vector<Colour> render(const Hip& hip, const char* kernels, const Scene& scene) {
  const hipTextureObject_t textures[] = {load_material(hip, scene, 0), load_material(hip, scene, 1),
                                         load_fog(hip, scene)};
  hipModule_t module = nullptr;
  hipFunction_t kernel = nullptr;
  void *table = nullptr, *on_gpu = nullptr;
  size_t table_bytes = 0;
  hip.load_module(&module, kernels);
  hip.find_kernel(&kernel, module, "render");
  hip.find_variable(&table, &table_bytes, module, "texture_table");
  hip.upload(table, textures, sizeof textures);

  std::vector<Colour> picture(size_t{kSize} * kSize);
  void* arguments[] = {static_cast<void*>(&on_gpu)};
  hip.allocate(&on_gpu, picture.size() * sizeof(Colour));
  hip.launch(kernel, kSize, 1, 1, kSize, 1, 1, 0, nullptr, arguments, nullptr);
  hip.download(picture.data(), on_gpu, picture.size() * sizeof(Colour));
  for (const hipTextureObject_t texture : textures) hip.destroy_texture(texture);
  return picture;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 4)
    throw std::runtime_error("usage: renderer KERNELS.co PICTURE.ppm [libamdhip64.so]");
  const Scene scene;
  const std::vector<Colour> picture =
      render(Hip(argc > 3 ? argv[3] : "libamdhip64.so"), argv[1], scene);

  std::ofstream file(argv[2], std::ios::binary);
  file << "P6 " << kSize << ' ' << kSize << " 255\n";
  int wrong = 0;
  for (int i = 0; i < kSize * kSize; ++i) {
    const Colour got = picture[i], expected = shade(scene, i % kSize, i / kSize);
    for (float Colour::* channel : {&Colour::red, &Colour::green, &Colour::blue}) {
      file.put(char(std::lround(got.*channel * 255)));
      wrong += !(std::fabs(got.*channel - expected.*channel) <= 1.0F / 255);
    }
  }
  if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + argv[2]);
  std::printf("Wrote %s. %d values are more than 1/255 from the CPU's.\n", argv[2], wrong);
  return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
