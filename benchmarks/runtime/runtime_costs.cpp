// What the runtime costs: in binding, in launching, in sampling and in staging memory.
#include <array>
#include <cstdlib>
#include <new>

#include <hipimage/hipimage.hpp>

#include "harness.hpp"
#include "simulation.hpp"
#include "support/device_array.hpp"

// The drop-in's, by their symbols, so that HIP's own keep their names.
using MakeTexture = decltype(hipCreateTextureObject);
extern "C" MakeTexture __hipimage_hipCreateTextureObject;
extern "C" decltype(hipDestroyTextureObject) __hipimage_hipDestroyTextureObject;

namespace {
thread_local size_t allocations = 0;
}

// Replaces the allocator of every library in the process.
__attribute__((visibility("default"), noinline)) void* operator new(size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
__attribute__((visibility("default"), noinline)) void operator delete(void* memory) noexcept {
  std::free(memory);
}
__attribute__((visibility("default"), noinline)) void operator delete(void* memory,
                                                                      size_t) noexcept {
  std::free(memory);
}

namespace {

using namespace hipimage;
using samples::check;
using samples::median;
using testing_support::DeviceArray;

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

struct EightImages {
  EightImages() {
    for (int id = 0; id < 8; ++id) {
      images[id] = Image({Format::R32Float, 4, 4});
      clear(images[id], {double(1 << id)});
      bindings.read_image(id, images[id]);
    }
    kernel.launch(1, 1, bindings.buffer(0, out.data()));
    require(out.read()[0] == 255, "eight_images gave a wrong sum");
  }

  Kernel kernel = Module::from_file(KERNELS).kernel("eight_images");
  size_t allocations_before_bindings = allocations;
  Bindings bindings{kernel};
  size_t allocations_of_bindings = allocations - allocations_before_bindings;
  std::array<Image, 8> images;
  DeviceArray<float> out{1};
};

void set_a_binding(benchmark::State& state) {
  EightImages setup;
  require(setup.allocations_of_bindings > 0, "the runtime's allocations are not being counted");
  size_t total = 0;
  int id = 0;
  for (auto _ : state) {
    size_t before = allocations;
    id = (id + 1) % 8;
    setup.bindings.read_image(id, setup.images[7 - id]);
    total += allocations - before;
  }
  state.counters["allocations"] = double(total);
  require(total == 0, "setting a binding allocated memory");
}
BENCHMARK(set_a_binding);

// Host time in the call, for the same kernel and bytes. Short bursts take turns, so that the queue
// never fills and both see the same machine; the median of each leaves out the machine's hiccups.
void launch_with_eight_images(benchmark::State& state) {
  constexpr int kBurst = 32;
  EightImages setup;
  std::array<Image2D<float4>, 8> handles;
  std::array<void*, 9> arguments;
  for (int i = 0; i < 8; ++i) arguments[i] = &(handles[i] = setup.images[i]);
  float* out = setup.out.data();
  arguments[8] = static_cast<void*>(&out);
  hipFunction_t function = setup.kernel.function();

  // With `rebinds`, a binding changes before each launch of either kind, so ours is checked again.
  bool rebinds = state.range(0) != 0;
  std::vector<double> bound, bare;
  auto burst = [&](std::vector<double>& times, auto launch) {
    check(hipDeviceSynchronize());
    for (int i = 0; i < kBurst; ++i) {
      if (rebinds) setup.bindings.read_image(0, setup.images[0]);
      times.push_back(samples::seconds_of(launch));
    }
  };
  for (auto _ : state) {
    burst(bare, [&] {
      check(
          hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments.data(), nullptr));
    });
    burst(bound, [&] { setup.kernel.launch(1, 1, setup.bindings); });
    state.SetIterationTime(median({bound.end() - kBurst, bound.end()}));
  }
  state.counters["bare_ns"] = 1e9 * median(bare);
  state.counters["bound_ns"] = 1e9 * median(bound);
  state.counters["times_bare"] = median(bound) / median(bare);
}
BENCHMARK(launch_with_eight_images)
    ->ArgName("rebinds")
    ->Arg(0)
    ->Arg(1)
    ->UseManualTime()
    ->Iterations(400);

void sample_2d(benchmark::State& state) {
  if (!samples::is_counting())
    return state.SkipWithError("instructions are counted in the simulator alone");
  Module module = Module::from_file(KERNELS);
  Image image({Format::R32Float, 2, 2});
  image.upload(std::vector<float>{0, 1, 2, 3});
  Sampler linear({Filter::Linear});
  TextureObject texture(image, linear);
  DeviceArray<float> at(std::vector<float>{0.5F, 0.5F}), out(4);

  auto instructions = [&](const char* name, int first_pointer, auto bind) {
    Kernel kernel = module.kernel(name);
    Bindings bindings(kernel);
    bind(bindings.value(first_pointer, at.data()).value(first_pointer + 1, out.data()));
    out.write({0});
    kernel.launch(1, 1, bindings);
    check(hipDeviceSynchronize());
    auto count = double(samples::last_dispatch().count());
    require(out.read()[0] == 1.5F, "a sample is wrong");
    return count;
  };
  for (auto _ : state) {
    double stock = instructions("stock_tex2d", 1, [&](Bindings& b) { b.value(0, texture.get()); });
    double argument = instructions("sample_with_argument", 2,
                                   [&](Bindings& b) { b.value(0, image).value(1, linear); });
    double constant =
        instructions("sample_with_constant", 1, [&](Bindings& b) { b.value(0, image); });
    state.counters = {
        {"tex2D", stock}, {"sampler_argument", argument}, {"sampler_constant", constant}};
    require(std::max(argument, constant) <= stock, "a sample takes more instructions than tex2D");
  }
}
BENCHMARK(sample_2d)->Iterations(1);

// Host time to make and to destroy an object on pitched memory, as some programs do for each call.
void make_texture_object(benchmark::State& state) {
  const DeviceArray<float> memory(64 * 64);
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypePitch2D;
  resource.res.pitch2D = {memory.data(), hipCreateChannelDesc<float>(), 64, 64, 256};
  const hipTextureDesc desc = {};
  struct Side {
    MakeTexture* make;
    hipError_t (*destroy)(hipTextureObject_t);
    std::vector<double> making, destroying;
  } hips = {hipCreateTextureObject, hipDestroyTextureObject, {}, {}},
    ours = {__hipimage_hipCreateTextureObject, __hipimage_hipDestroyTextureObject, {}, {}};
  for (auto _ : state) {
    for (Side* side : {&hips, &ours}) {
      hipTextureObject_t texture = nullptr;
      side->making.push_back(
          samples::seconds_of([&] { check(side->make(&texture, &resource, &desc, nullptr)); }));
      side->destroying.push_back(samples::seconds_of([&] { check(side->destroy(texture)); }));
    }
    state.SetIterationTime(ours.making.back());
  }
  state.counters = {{"hip_make_ns", 1e9 * median(hips.making)},
                    {"drop_in_make_ns", 1e9 * median(ours.making)},
                    {"hip_destroy_ns", 1e9 * median(hips.destroying)},
                    {"drop_in_destroy_ns", 1e9 * median(ours.destroying)}};
}
BENCHMARK(make_texture_object)->UseManualTime()->Iterations(1000);

size_t free_memory() {
  size_t free = 0, total = 0;
  check(hipMemGetInfo(&free, &total));
  return free;
}

// Staging memory is kept until the last image goes, so what is in use afterwards is the peak.
void upload(benchmark::State& state) {
  Image image({Format::Rgba32Uint, int(state.range(0)), int(state.range(0))});
  std::vector<unsigned> texels(image.texel_bytes() / 4);
  for (size_t i = 0; i < texels.size(); ++i) texels[i] = i;
  size_t before = free_memory();
  for (auto _ : state) image.upload(texels);
  size_t staging = before - free_memory();
  require(image.download<unsigned>() == texels, "the upload is wrong");
  state.counters = {{"image_MiB", double(image.texel_bytes()) / (1 << 20)},
                    {"staging_MiB", double(staging) / (1 << 20)}};
  require(staging <= 64 << 20, "the upload took more than 64 MiB of staging memory");
}
BENCHMARK(upload)->Arg(256)->Arg(2048)->Arg(4096)->Iterations(1)->UseRealTime()->Unit(
    benchmark::kMillisecond);

}  // namespace

int main(int argc, char** argv) {
  return samples::run_benchmarks(argc, argv, samples::needs_simulator());
}
