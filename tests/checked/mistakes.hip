// Makes the mistake that its argument names. mistakes.sh says what each must print.
#include <hip/hiprtc.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <thread>

#include <hipimage/hipimage.hpp>

using namespace hipimage;

// clang-format off
__global__ void read_table(const Image2D<float>* table, float* out) {
  *out = table->load({int(threadIdx.x), 0});
}
__global__ void read_sample(Image2DMS<float> image, float* out) {
  *out = image.load({0, 0}, blockIdx.x == 2 && threadIdx.x == 5 ? 4 : 3);
}
__global__ void filter(Image2D<unsigned> image, const Sampler* sampler, float* out) {
  *out = float(image.sample(*sampler, {0.5F, 0.5F}));
}
__global__ void count(Image2D<unsigned, Access::ReadWrite> image) {
  image.atomic_add({0, 0}, 1);
}
__global__ void make_sampler(float bias, Sampler* out) {
  *out = Sampler({Filter::Nearest, Filter::Nearest, {}, true, bias});
}
__global__ void compare(Image2D<float> image, Sampler sampler, float* out) {
  *out = image.sample_compare(sampler, {0.5F, 0.5F}, 0);
}
__global__ void move(Image2D<float> from, Image2D<float, Access::Write> to) {
  to.store({0, 0}, from.load({1, 0}));
}
__global__ void read_texture(hipTextureObject_t texture, float* out) {
  *out = tex2D<float>(texture, 0, 0);
}
__global__ void write_surface(hipSurfaceObject_t surface, int x) {
  surf2Dwrite(1.0F, surface, x, 0);
}
__global__ void write_strictly(hipSurfaceObject_t surface, int x) {
  surf2Dwrite(1.0F, surface, x, 0, hipBoundaryModeTrap);
}
__global__ void look_up(ImageCube<float> cube, Sampler sampler, float* out) {
  *out = cube.sample(sampler, {1, 0, 0});
}
__global__ void overrun(float* out) {
  out[threadIdx.x] = 1;
}
__global__ void wait_for_host(const volatile float* flag) {
  while (*flag == 0) {}
}
// clang-format on

namespace {

void check(int status) {
  if (status != 0) throw std::runtime_error("a HIP call failed with " + std::to_string(status));
}

// Any device can read it.
template <class As, class T>
As* pinned(const T& value) {
  void* memory = nullptr;
  check(hipHostMalloc(&memory, sizeof value, hipHostMallocPortable));
  return static_cast<As*>(std::memcpy(memory, static_cast<const void*>(&value), sizeof value));
}

template <class Handle>
const Image2D<float>* table_of(const Handle& handle) {
  return pinned<Image2D<float>>(handle);
}

template <class T>
hipResourceDesc array_of(size_t depth = 0) {
  const hipChannelFormatDesc channels = hipCreateChannelDesc<T>();
  hipResourceDesc resource = {};
  check(hipMalloc3DArray(&resource.res.array.array, &channels, {4, 4, depth}, 0));
  return resource;
}

hipTextureObject_t texture_of(const hipResourceDesc& resource) {
  const hipTextureDesc desc = {};
  hipTextureObject_t texture = {};
  check(hipCreateTextureObject(&texture, &resource, &desc, nullptr));
  return texture;
}

hipSurfaceObject_t surface_of(const hipResourceDesc& resource) {
  hipSurfaceObject_t surface = {};
  check(hipCreateSurfaceObject(&surface, &resource));
  return surface;
}

Kernel late_kernel() {
  const char* source =
      "#include <hipimage/device.hpp>\n"
      "__global__ void late(hipimage::Image2D<float> old, hipimage::Image2D<float> gone, float* "
      "out) {\n"
      "  *out = old.load({0, 0}) + gone.load({0, 0});\n"
      "}\n";
  hiprtcProgram program = nullptr;
  check(hiprtcCreateProgram(&program, source, "late.hip", 0, nullptr, nullptr));
  check(hiprtcCompileProgram(program, 0, nullptr));
  size_t bytes = 0;
  check(hiprtcGetCodeSize(program, &bytes));
  std::vector<char> code(bytes);
  check(hiprtcGetCode(program, code.data()));
  return Module(code).kernel("late");
}

void make(const std::string& mistake) {
  Image floats({Format::R32Float, 8, 4, 0, 0, 2});
  const Image words({Format::R32Uint, 8, 4}), shorts({Format::R16Uint, 8, 4}),
      volume({Format::R32Float, 2, 2, 2}), samples({Format::R32Float, 8, 4, 0, 0, 1, 4});
  auto* out = pinned<float>(0.0F);
  const Image2D<float>* table = table_of<Image2D<float>>(floats.level(0));
  hipTextureObject_t texture = texture_of(array_of<float>());
  const auto read = [&](const Image2D<float>* from) { read_table<<<4, 8>>>(from, out); };
  const auto read_object = [&](hipTextureObject_t from) { read_texture<<<1, 1>>>(from, out); };

  const std::map<std::string, std::function<void()>> mistakes = {
      {"none",
       [&] {
         read(table);
         read_sample<<<2, 64>>>(samples, out);
         filter<<<1, 1>>>(shorts, pinned<Sampler>(Sampler()), out);
         count<<<1, 1>>>(words);
         make_sampler<<<1, 1>>>(16, pinned<Sampler>(Sampler()));
         compare<<<1, 1>>>(floats, Sampler({.compare = Compare::Less}), out);
         move<<<1, 1>>>(floats.level(0), floats.level(1));
         move<<<1, 1>>>(floats.level(1), floats.level(0));
         read_object(texture);
         write_surface<<<1, 1>>>(surface_of(array_of<float>()), 4);
         const Image short_lived({Format::R32Float, 8, 4});
         read(table_of<Image2D<float>>(short_lived));
       }},
      {"streams",
       [&] {
         for (int device = 0; device < 2; ++device) {
           check(hipSetDevice(device));
           for (const int priority : {-1, -1, -1, -1, 0, 0, 0, 0}) {
             hipStream_t stream = nullptr;
             check(hipStreamCreateWithPriority(&stream, 0, priority));
             make_sampler<<<1, 1, 0, stream>>>(0, pinned<Sampler>(Sampler()));
             check(hipStreamSynchronize(stream));
           }
         }
       }},
      {"null", [&] { read(table_of(Image2D<float>())); }},
      {"destroyed", [&] { floats = {}, read(table); }},
      {"device", [&] { check(hipSetDevice(1)), read(table); }},
      {"shape", [&] { read(table_of<Image3D<float>>(volume)); }},
      {"type", [&] { read(table_of<Image2D<unsigned>>(words)); }},
      {"layout",
       [&] {
         const Image plain({Format::R32Float, 8, 4, 0, 0, 1, 1, false, Layout::Plain});
         read(table_of<Image2D<float, Access::Read, Layout::Plain>>(plain));
       }},
      {"access", [&] { read(table_of<Image2D<float, Access::Write>>(floats.level(0))); }},
      {"cube",
       [&] {
         const Image cube({Format::R32Float, 4, 4, 0, 0, 1, 1, true});
         look_up<<<1, 1>>>(cube, Sampler({.normalized = false}), out);
       }},
      {"sample", [&] { read_sample<<<3, 64>>>(samples, out); }},
      {"filter",
       [&] { filter<<<1, 1>>>(shorts, pinned<Sampler>(Sampler({Filter::Linear})), out); }},
      {"atomic", [&] { count<<<1, 1>>>(shorts); }},
      {"description", [&] { make_sampler<<<1, 1>>>(17, pinned<Sampler>(Sampler())); }},
      {"sampler", [&] { filter<<<1, 1>>>(shorts, pinned<Sampler>(std::array<int, 6>{}), out); }},
      {"comparison", [&] { compare<<<1, 1>>>(floats, Sampler(), out); }},
      {"overlap", [&] { move<<<1, 1>>>(floats, floats.level(1)); }},
      {"null-object", [&] { read_object({}); }},
      {"destroyed-object",
       [&] {
         check(hipDestroyTextureObject(texture)), texture_of(array_of<float>()),
             read_object(texture);
       }},
      {"object-device", [&] { check(hipSetDevice(1)), read_object(texture); }},
      {"object-shape", [&] { read_object(texture_of(array_of<float>(4))); }},
      {"object-type", [&] { read_object(texture_of(array_of<unsigned char>())); }},
      {"surface", [&] { write_surface<<<1, 1>>>(surface_of(array_of<float>()), 1); }},
      {"no-texture",
       [&] { read_object(reinterpret_cast<hipTextureObject_t>(surface_of(array_of<float>()))); }},
      {"surface-shape", [&] { write_surface<<<1, 1>>>(surface_of(array_of<float>(4)), 0); }},
      {"surface-edge", [&] { write_strictly<<<1, 1>>>(surface_of(array_of<float>()), 16); }},
      {"surface-texel", [&] { write_surface<<<1, 1>>>(surface_of(array_of<float4>()), 0); }},
      {"hiprtc",
       [&] {
         const Kernel kernel = late_kernel();
         Bindings bindings(kernel);
         bindings.read_image(0, floats)
             .read_image(1, Image({Format::R32Float, 1, 1}))
             .buffer(0, out);
         kernel.launch(1, 1, bindings);
         check(hipDeviceSynchronize());
       }},
      {"outside",
       [&] {
         const Image image({Format::R32Float, 8, 4});
         read_table<<<1, 32>>>(table_of<Image2D<float>>(image), out);
       }},
      {"overrun", [&] { overrun<<<1, 2>>>(out); }},
      {"slow", [&] {
         wait_for_host<<<1, 1>>>(out);
         std::this_thread::sleep_for(std::chrono::seconds(2));
         *out = 1;
       }}};
  mistakes.at(mistake)();
  check(hipDeviceSynchronize());
}

}  // namespace

int main(int argc, char** argv) try {
  make(argc == 2 ? argv[1] : "");
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
