// Each operation of query.hpp as hipimage spells it, for every shape and type of texel.
#include <tuple>
#include <type_traits>

#include <hipimage/device.hpp>

#include "query.hpp"

using namespace hipimage;
using namespace differential;

namespace {

#ifndef LAYOUT
#define LAYOUT Native
#endif

#define INLINE __device__ __forceinline__

template <class T>
INLINE Result bits_of(T value) {
  Result result = {};
  __builtin_memcpy(&result, static_cast<void*>(&value), sizeof value);
  return result;
}

template <class T>
INLINE T value_of(const unsigned* bits) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), bits, sizeof value);
  return value;
}

// Numbered as in abi::Shape.
template <int kShape, class T, Access A, Layout L = Layout::LAYOUT>
using Handle = std::tuple_element_t<
    kShape - 1,
    std::tuple<Image1D<T, A, L>, Image1DArray<T, A, L>, ImageBuffer<T, A, L>, Image2D<T, A, L>,
               Image2DArray<T, A, L>, Image3D<T, A, L>, ImageCube<T, A, L>, ImageCubeArray<T, A, L>,
               Image2DMS<T, A, L>, Image2DMSArray<T, A, L>>>;
enum { k1D = 1, k1DArray, kBuffer, k2D, k2DArray, k3D, kCube, kCubeArray, kMS, kMSArray };

template <int kScalar>
using Vector = std::tuple_element_t<kScalar, std::tuple<float4, int4, uint4>>;
template <int kScalar>
using Single = std::tuple_element_t<kScalar, std::tuple<float, int, unsigned>>;

// Calls `use` with the query's integer coordinates, as the shape takes them.
template <int kShape, class Use>
INLINE auto at_texel(const Query& q, Use use) {
  const int* at = q.at;
  int2 xy(at[0], at[1]);
  if constexpr (kShape == k1D || kShape == kBuffer) return use(at[0]);
  if constexpr (kShape == k1DArray) return use(at[0], at[2]);
  if constexpr (kShape == k2D) return use(xy);
  if constexpr (kShape == k2DArray || kShape == kCube || kShape == kCubeArray)
    return use(xy, at[2]);
  if constexpr (kShape == k3D) return use(int3(at[0], at[1], at[2]));
  if constexpr (kShape == kMS) return use(xy, at[3]);
  if constexpr (kShape == kMSArray) return use(xy, at[2], at[3]);
}

template <int kShape, class Scalar>
INLINE auto vector_for(Scalar x, Scalar y, Scalar z) {
  if constexpr (kShape <= k1DArray) return x;
  if constexpr (kShape == k2D || kShape == k2DArray) return HIP_vector_type<Scalar, 2>(x, y);
  if constexpr (kShape >= k3D) return HIP_vector_type<Scalar, 3>(x, y, z);
}

template <int kShape, class Image, class... Layer>
INLINE Result sample(const Image& image, const Sampler& sampler, Operation operation,
                     const Query& q, Layer... layer) {
  constexpr bool kIsCube = kShape == kCube || kShape == kCubeArray;
  constexpr bool kIsFlat = kShape == k2D || kShape == k2DArray;
  auto vector = [](const float* v) { return vector_for<kShape>(v[0], v[1], v[2]); };
  auto at = vector(q.coord);
  [[maybe_unused]] auto offset = vector_for<kShape>(kOffset[0], kOffset[1], kOffset[2]);
  if (operation == Operation::SampleLevel)
    return bits_of(image.sample_level(sampler, at, layer..., q.lod));
  if (operation == Operation::SampleGrad) {
    return bits_of(image.sample_grad(sampler, at, layer..., vector(q.dx), vector(q.dy)));
  }
  if constexpr (!kIsCube) {
    if (operation == Operation::SampleOffset)
      return bits_of(image.sample_level(sampler, at, layer..., q.lod, offset));
  }
  if constexpr (kIsFlat || kIsCube) {
    if (operation == Operation::Gather)
      return bits_of(image.gather(sampler, at, layer..., q.variant));
  }
  if constexpr (kIsFlat) {
    if (operation == Operation::GatherOffset)
      return bits_of(image.gather(sampler, at, layer..., q.variant, offset));
  }
  return bits_of(image.sample(sampler, at, layer...));
}

template <int kShape>
constexpr bool kHasLayerCoordinate =
    kShape == k1DArray || kShape == k2DArray || kShape == kCubeArray;

template <int kShape, class Image, class... Layer>
INLINE Result compare(const Image& image, const Sampler& sampler, Operation operation,
                      const Query& q, Layer... layer) {
  auto at = vector_for<kShape>(q.coord[0], q.coord[1], q.coord[2]);
  if constexpr (kShape >= k2D) {
    if (operation == Operation::GatherCompare)
      return bits_of(image.gather_compare(sampler, at, layer..., q.reference));
  }
  return bits_of(image.sample_compare(sampler, at, layer..., q.reference));
}

// As GLSL's textureSize gives them, with the number of levels or samples last.
template <int kShape, class Image>
INLINE Result sizes(const Image& image, int level) {
  if (kShape >= kMS)
    return bits_of(int4(image.width(), image.height(), image.layers(), image.samples()));
  if (kShape == k1DArray)
    return bits_of(int4(image.width(level), image.layers(), 1, image.levels()));
  return bits_of(int4(image.width(level), image.height(level), image.depth(level) * image.layers(),
                      image.levels()));
}

template <int kShape, class Image, class T>
INLINE T atomic(const Image& image, const Query& q, T value, T expected) {
  return at_texel<kShape>(q, [&](auto... at) {
    switch (q.variant) {
      case 0:
        return image.atomic_add(at..., value);
      case 1:
        return image.atomic_sub(at..., value);
      case 2:
        return image.atomic_min(at..., value);
      case 3:
        return image.atomic_max(at..., value);
      case 4:
        return image.atomic_and(at..., value);
      case 5:
        return image.atomic_or(at..., value);
      case 6:
        return image.atomic_xor(at..., value);
      case 7:
        return image.atomic_exchange(at..., value);
      default:
        return image.atomic_compare_exchange(
            at..., (expected & 1) == 0 ? expected : image.load(at...), value);
    }
  });
}

}  // namespace

#define PARAMETERS(T, access)                                                \
  Handle<kShape, T, Access::access> image, [[maybe_unused]] Sampler sampler, \
      [[maybe_unused]] Operation operation, const Query *queries, Result *results

template <int kShape, int kScalar>
__global__ void read(PARAMETERS(Vector<kScalar>, Read)) {
  const Query& q = queries[threadIdx.x];
  Result& result = results[threadIdx.x];
  constexpr bool kHasLevels = kShape != kBuffer && kShape < kMS;
  if (operation == Operation::Sizes) {
    result = sizes<kShape>(image, q.at[3]);
  } else if constexpr (!kHasLevels) {
    result = at_texel<kShape>(q, [&](auto... at) { return bits_of(image.load(at...)); });
  } else if (operation == Operation::Load) {
    result = at_texel<kShape>(q, [&](auto... at) {
      return bits_of(q.at[3] == 0 ? image.load(at...) : image.load_level(at..., q.at[3]));
    });
  } else if constexpr (kHasLayerCoordinate<kShape>) {
    result = sample<kShape>(image, sampler, operation, q, q.coord[3]);
  } else {
    result = sample<kShape>(image, sampler, operation, q);
  }
}

template <int kShape, int kScalar>
__global__ void shadow(PARAMETERS(float, Read)) {
  const Query& q = queries[threadIdx.x];
  if constexpr (kHasLayerCoordinate<kShape>) {
    results[threadIdx.x] = compare<kShape>(image, sampler, operation, q, q.coord[3]);
  } else {
    results[threadIdx.x] = compare<kShape>(image, sampler, operation, q);
  }
}

template <int kShape, int kScalar>
__global__ void write(PARAMETERS(Vector<kScalar>, Write)) {
  const Query& q = queries[threadIdx.x];
  at_texel<kShape>(q, [&](auto... at) { image.store(at..., value_of<Vector<kScalar>>(q.value)); });
  results[threadIdx.x] = {};
}

template <int kShape, int kScalar>
__global__ void reread(PARAMETERS(Vector<kScalar>, ReadWrite)) {
  results[threadIdx.x] = at_texel<kShape>(queries[threadIdx.x],
                                          [&](auto... at) { return bits_of(image.load(at...)); });
}

template <int kShape, int kScalar>
__global__ void update(PARAMETERS(Single<kScalar>, ReadWrite)) {
  const Query& q = queries[threadIdx.x];
  using T = Single<kScalar>;
  results[threadIdx.x] = bits_of(atomic<kShape>(image, q, T(q.value[0]), T(q.value[1])));
}

// Naming a kernel on the host is what makes the compiler build it.
template <int kShape>
void name_kernels_of_shape() {
  if constexpr (kShape != kBuffer && kShape != k3D && kShape < kMS) (void)&shadow<kShape, 0>;
  [](auto...) {}(&read<kShape, 0>, &read<kShape, 1>, &read<kShape, 2>, &write<kShape, 0>,
                 &write<kShape, 1>, &write<kShape, 2>, &reread<kShape, 0>, &reread<kShape, 1>,
                 &reread<kShape, 2>, &update<kShape, 1>, &update<kShape, 2>);
}

template <int... kShapes>
void name_kernels(std::integer_sequence<int, kShapes...>) {
  (name_kernels_of_shape<kShapes + 1>(), ...);
}

#ifdef ONLY_THREE_CHANNELS
void name_all_kernels() {
  [](auto...) {}(&read<k1D, 0>, &read<k2D, 0>, &read<k2DArray, 0>, &read<k3D, 0>, &read<kCube, 0>);
}
#else
void name_all_kernels() { name_kernels(std::make_integer_sequence<int, kMSArray>()); }
#endif
