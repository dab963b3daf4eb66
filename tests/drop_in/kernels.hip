#include "kernels.hpp"

#include "support/device_array.hpp"

using testing_support::check;
using testing_support::DeviceArray;

namespace {

template <class Work, class Result>
__global__ void each_lane(Work work, Result* results, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) work(i, results + i);
}

template <class Result, class Work>
std::vector<Result> run(unsigned count, Work work) {
  const DeviceArray<Result> results(count);
  each_lane<<<(count + 63) / 64, 64>>>(work, results.data(), count);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  return results.read();
}

}  // namespace

// Lod takes a pointer, and the other forms return.
#define SAMPLE(name, step, ...)                                                    \
  switch (form) {                                                                  \
    case Form::Lod:                                                                \
      return with([] __device__(const Query& q, float4* out) {                     \
        name##Lod(out, q.texture, __VA_ARGS__, q.level);                           \
      });                                                                          \
    case Form::Grad:                                                               \
      return with([] __device__(const Query& q, float4* out) {                     \
        *out = name##Grad<float4>(q.texture, __VA_ARGS__, step(q.dx), step(q.dy)); \
      });                                                                          \
    default:                                                                       \
      return with([] __device__(const Query& q, float4* out) {                     \
        *out = name<float4>(q.texture, __VA_ARGS__);                               \
      });                                                                          \
  }
#define X(step) (step).x
#define XY(step) make_float2((step).x, (step).y)
#define XYZ(step) step

std::vector<Texel> sample(Shape shape, Form form, const std::vector<Query>& queries) {
  const DeviceArray<Query> on_device(queries);
  const auto with = [&, all = on_device.data()](auto read) {
    std::vector<Texel> texels;
    for (float4 v : run<float4>(queries.size(), [all, read]
                                __device__(unsigned i, float4* out) { read(all[i], out); })) {
      texels.push_back({v.x, v.y, v.z, v.w});
    }
    return texels;
  };
  if (form == Form::Gather) {
    return with([] __device__(const Query& q, float4* out) {
      tex2Dgather(out, q.texture, q.x, q.y, q.layer);
    });
  }
  switch (shape) {
    case Shape::Row:
      SAMPLE(tex1D, X, q.x)
    case Shape::Flat:
      SAMPLE(tex2D, XY, q.x, q.y)
    case Shape::Volume:
      SAMPLE(tex3D, XYZ, q.x, q.y, q.z)
    case Shape::Rows:
      SAMPLE(tex1DLayered, X, q.x, q.layer)
    case Shape::Flats:
      SAMPLE(tex2DLayered, XY, q.x, q.y, q.layer)
    case Shape::Cube:
      SAMPLE(texCubemap, XYZ, q.x, q.y, q.z)
    default:
      SAMPLE(texCubemapLayered, XYZ, q.x, q.y, q.z, q.layer)
  }
}

std::vector<float> sample_red(hipTextureObject_t texture, const std::vector<Query>& queries) {
  const DeviceArray<Query> on_device(queries);
  return run<float>(
      queries.size(), [texture, all = on_device.data()]
      __device__(unsigned i, float* out) { *out = tex2D<float>(texture, all[i].x, all[i].y); });
}

template <class T>
std::vector<T> fetch(hipTextureObject_t texture, unsigned count) {
  return run<T>(count, [=] __device__(unsigned i, T* out) { *out = tex1Dfetch<T>(texture, i); });
}

template <class T>
T sample_as(hipTextureObject_t texture, float x, float y) {
  return run<T>(1, [=] __device__(unsigned, T* out) { tex2D(out, texture, x, y); })[0];
}

template <class T>
T gather_as(hipTextureObject_t texture, float x, float y, int channel) {
  return run<T>(
      1, [=] __device__(unsigned, T* out) { *out = tex2Dgather<T>(texture, x, y, channel); })[0];
}

#define WITH_SURFACE(CALL)                                            \
  const Place at = all[i];                                            \
  const auto mode = decltype(hipBoundaryModeZero)(at.boundary);       \
  switch (shape) {                                                    \
    case Shape::Row:                                                  \
      return CALL(surf1D, at.byte, mode);                             \
    case Shape::Flat:                                                 \
      return CALL(surf2D, at.byte, at.y, mode);                       \
    case Shape::Volume:                                               \
      return CALL(surf3D, at.byte, at.y, at.slice, mode);             \
    case Shape::Rows:                                                 \
      return CALL(surf1DLayered, at.byte, at.slice, mode);            \
    case Shape::Flats:                                                \
      return CALL(surf2DLayered, at.byte, at.y, at.slice, mode);      \
    case Shape::Cube:                                                 \
      return CALL(surfCubemap, at.byte, at.y, at.slice, mode);        \
    default:                                                          \
      return CALL(surfCubemapLayered, at.byte, at.y, at.slice, mode); \
  }
#define READ(name, ...) name##read(out, surface, __VA_ARGS__)
#define WRITE(name, ...) name##write(written[i], surface, __VA_ARGS__)

template <class T>
std::vector<T> surface_read(Shape shape, hipSurfaceObject_t surface,
                            const std::vector<Place>& places) {
  const DeviceArray<Place> on_device(places);
  return run<T>(places.size(),
                [=, all = on_device.data()] __device__(unsigned i, T* out) { WITH_SURFACE(READ) });
}

unsigned surface_word(hipSurfaceObject_t surface, int byte, int y) {
  return run<unsigned>(
      1, [=] __device__(unsigned, unsigned* out) { surf2Dread(out, surface, byte, y); })[0];
}

template <class T>
void surface_write(Shape shape, hipSurfaceObject_t surface, const std::vector<Place>& places,
                   const std::vector<T>& values) {
  const DeviceArray<Place> on_device(places);
  const DeviceArray<T> data(values);
  run<int>(places.size(), [=, all = on_device.data(), written = data.data()]
           __device__(unsigned i, int*) { WITH_SURFACE(WRITE) });
}

#define FETCHED(T, family)                                             \
  template std::vector<T> fetch(hipTextureObject_t, unsigned);         \
  template std::vector<family##1> fetch(hipTextureObject_t, unsigned); \
  template std::vector<family##2> fetch(hipTextureObject_t, unsigned); \
  template std::vector<family##4> fetch(hipTextureObject_t, unsigned)
FETCHED(signed char, char);
FETCHED(unsigned char, uchar);
FETCHED(short, short);
FETCHED(unsigned short, ushort);
FETCHED(int, int);
FETCHED(unsigned, uint);
FETCHED(float, float);

template int sample_as(hipTextureObject_t, float, float);
template uchar4 sample_as(hipTextureObject_t, float, float);
template short4 gather_as(hipTextureObject_t, float, float, int);

#define MOVED(T)                                                                              \
  template std::vector<T> surface_read(Shape, hipSurfaceObject_t, const std::vector<Place>&); \
  template void surface_write(Shape, hipSurfaceObject_t, const std::vector<Place>&,           \
                              const std::vector<T>&)
MOVED(unsigned char);
MOVED(short);
MOVED(uchar4);
MOVED(float2);
MOVED(uint2);
MOVED(uint4);
