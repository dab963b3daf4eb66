// Makes the calls that calls.hpp describes. PROGRAM and NAMESPACE are names for this build of it.
#include <hip/hip_version.h>

#include <algorithm>
#include <cstring>

#include "calls.hpp"
#include "driver_copies.hpp"
#include "support/device_array.hpp"
#include "support/random.hpp"

#if HIP_VERSION_MAJOR < 6
extern "C" {
hipError_t hipArrayGetInfo(hipChannelFormatDesc*, hipExtent*, unsigned*, hipArray_t);
hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR*, hipArray_t);
hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR*, hipArray_t);
}
#endif

using testing_support::check;
using testing_support::DeviceArray;
using Bytes = std::vector<unsigned char>;

// HIP registers a texture by its name, so each build has a namespace.
namespace NAMESPACE {

texture<float, 2> bound_rows;

// Around the whole texture, at the middles of texels and, if `step` is a half, on their edges.
template <class T>
__global__ void read_texture(hipTextureObject_t texture, int axes, float3 scale, float step,
                             int3 count, void* out) {
  const int i = threadIdx.x + blockIdx.x * blockDim.x;
  const float x = (float(i % count.x - 1) + 0.5F + step) * scale.x;
  const float y = (float(i / count.x % count.y - 1) + 0.5F) * scale.y;
  const int slice = i / count.x / count.y;
  const float z = (float(slice - 1) + 0.5F) * scale.z;
  static_cast<T*>(out)[i] = axes == 0   ? tex1Dfetch<T>(texture, i % (count.x - 2))
                            : axes == 1 ? tex1D<T>(texture, x)
                            : axes == 2 ? tex2D<T>(texture, x, y)
                                        : tex3D<T>(texture, x, y, z);
}

__global__ void read_reference(float* out) {
  out[threadIdx.x] = tex2D(bound_rows, threadIdx.x + 0.5F, 1.5F);
}

__global__ void double_row(hipSurfaceObject_t surface) {
  const int byte = int(threadIdx.x * sizeof(float));
  float texel = 0;
  surf2Dread(&texel, surface, byte, 0);
  surf2Dwrite(2 * texel, surface, byte, 0);
}

hipChannelFormatDesc channels_of(const Call& call) {
  const auto [kind, bits, own] = call.texels;
  const int count = call.fault == Fault::ThreeChannels ? 3 : own;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

hipArray_Format type_of(Texels texels) {
  if (texels.kind == hipChannelFormatKindFloat) return HIP_AD_FORMAT_FLOAT;
  const int first = texels.kind == hipChannelFormatKindSigned ? HIP_AD_FORMAT_SIGNED_INT8
                                                              : HIP_AD_FORMAT_UNSIGNED_INT8;
  return hipArray_Format(first + texels.bits / 16);
}

// Floats are small whole numbers, so that every sampler blends two of them exactly.
Bytes random_texels(const Call& call, size_t bytes) {
  testing_support::Random random(call.seed);
  Bytes texels = random.bytes(bytes);
  for (size_t at = 0; call.texels.kind == hipChannelFormatKindFloat && at + 4 <= bytes; at += 4) {
    const auto value = float(random.between(1, 99));
    std::memcpy(&texels[at], &value, sizeof value);
  }
  return texels;
}

template <class... Values>
void append(Bytes& bytes, const Values&... values) {
  (bytes.insert(bytes.end(), reinterpret_cast<const char*>(&values),
                reinterpret_cast<const char*>(&values + 1)),
   ...);
}

template <class T>
T* unless(const Call& call, Fault fault, T* pointer) {
  return call.fault == fault ? nullptr : pointer;
}

class Calls : public Program {
 public:
  ~Calls() override {
    for (hipArray_t array : arrays_) {
      if (array != nullptr) (void)hipFreeArray(array);
    }
  }

  Outcome make(const Call& call) override {
    Outcome outcome;
    const Function function = call.function;
    outcome.status = function <= Function::Array3DCreate          ? create(call)
                     : function <= Function::ArrayDestroy         ? destroy(call)
                     : function <= Function::Array3DGetDescriptor ? describe(call, outcome.bytes)
                     : function <= Function::MemcpyHostAndArray   ? copy(call, outcome.bytes)
                     : function <= Function::TexObjectCreate      ? sample(call, outcome.bytes)
                     : function == Function::BindTexture          ? bind(call, outcome.bytes)
                                                                  : change(call, outcome.bytes);
    (void)hipGetLastError();
    return outcome;
  }

 private:
  hipArray_t array_of(const Call& call) const {
    return unless(call, Fault::NullArray, arrays_[call.array]);
  }

  void copy_whole(const Call& call, Bytes& texels, bool is_upload) const {
    const hipExtent size = {call.extent.width, std::max<size_t>(call.extent.height, 1),
                            std::max<size_t>(call.extent.depth, 1)};
    const size_t row = size.width * call.texels.bytes();
    texels = random_texels(call, row * size.height * size.depth);
    hipMemcpy3DParms whole = {};
    (is_upload ? whole.dstArray : whole.srcArray) = arrays_[call.array];
    (is_upload ? whole.srcPtr : whole.dstPtr) = {texels.data(), row, row, size.height};
    whole.extent = size;
    whole.kind = is_upload ? hipMemcpyHostToDevice : hipMemcpyDeviceToHost;
    check(hipMemcpy3D(&whole));
  }

  hipError_t create(const Call& call) {
    auto [width, height, depth] = call.extent;
    if (call.fault == Fault::ZeroWidth) width = 0;
    if (call.fault == Fault::TooWide) width = 1 << 20;
    if (call.fault == Fault::DepthWithoutHeight) height = 0, depth = 2;
    const unsigned flags = call.fault == Fault::UnknownFlag ? 0x4000 : call.flags;
    const unsigned count = call.fault == Fault::ThreeChannels ? 3 : call.texels.channels;
    const hipChannelFormatDesc channels = channels_of(call);
    const HIP_ARRAY_DESCRIPTOR flat = {width, height, type_of(call.texels), count};
    const HIP_ARRAY3D_DESCRIPTOR deep = {width, height, depth, type_of(call.texels), count, flags};
    const auto described = [&](const auto& desc) {
      return unless(call, Fault::NullDescription, &desc);
    };
    hipArray_t array = nullptr, *result = unless(call, Fault::NullResult, &array);
    const hipError_t status =
        call.function == Function::MallocArray
            ? hipMallocArray(result, described(channels), width, height, flags)
        : call.function == Function::Malloc3DArray
            ? hipMalloc3DArray(result, described(channels), {width, height, depth}, flags)
        : call.function == Function::ArrayCreate ? hipArrayCreate(result, described(flat))
                                                 : hipArray3DCreate(result, described(deep));
    if (status != hipSuccess) return status;
    if (call.fault != Fault::None) return hipFreeArray(array);
    arrays_[call.array] = array;
    Bytes texels;
    copy_whole(call, texels, /*is_upload=*/true);
    return status;
  }

  hipError_t destroy(const Call& call) {
    const auto free = call.function == Function::FreeArray ? hipFreeArray : hipArrayDestroy;
    hipArray_t array = array_of(call);
    if (array != nullptr) arrays_[call.array] = nullptr;
    if (call.fault == Fault::FreedArray) check(free(array));
    return free(array);
  }

  hipError_t describe(const Call& call, Bytes& bytes) const {
    hipChannelFormatDesc channels = {};
    hipExtent extent = {};
    unsigned flags = 0;
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
    HIP_ARRAY_DESCRIPTOR flat = {};
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
    HIP_ARRAY3D_DESCRIPTOR deep = {};
    const auto into = [&](auto& result) { return unless(call, Fault::NullResult, &result); };
    hipArray_t array = array_of(call);
    const hipError_t status = call.function == Function::ArrayGetInfo
                                  ? hipArrayGetInfo(into(channels), &extent, &flags, array)
                              : call.function == Function::GetChannelDesc
                                  ? hipGetChannelDesc(into(channels), array)
                              : call.function == Function::ArrayGetDescriptor
                                  ? hipArrayGetDescriptor(into(flat), array)
                                  : hipArray3DGetDescriptor(into(deep), array);
    append(bytes, channels, extent, flags, flat, deep.Width, deep.Height, deep.Depth, deep.Format,
           deep.NumChannels, deep.Flags);
    return status;
  }

  static hipError_t copy_in_graph(const hipMemcpy3DParms& copy) {
    hipGraph_t graph = nullptr;
    hipGraphNode_t node = nullptr;
    hipGraphExec_t ready = nullptr;
    check(hipGraphCreate(&graph, 0));
    const hipError_t status = hipGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy);
    if (status == hipSuccess) {
      check(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
      check(hipGraphLaunch(ready, nullptr));
      check(hipDeviceSynchronize());
      check(hipGraphExecDestroy(ready));
    }
    check(hipGraphDestroy(graph));
    return status;
  }

  hipError_t copy_box(const Call& call, void* memory, size_t pitch) const {
    const size_t texel = call.texels.bytes();
    const bool up = call.is_upload;
    hipPos at = call.at;
    hipExtent size = call.size;
    if (call.fault == Fault::PastTheEnd) at.x = call.extent.width - size.width + 1;
    if (call.fault == Fault::NoTexels) size.width = 0;
    const size_t x = at.x * texel, width = size.width * texel;
    if (call.fault == Fault::ShortPitch) pitch = width - 1;
    hipMemcpyKind kind = call.is_on_device ? hipMemcpyDeviceToDevice
                         : up              ? hipMemcpyHostToDevice
                                           : hipMemcpyDeviceToHost;
    if (call.fault == Fault::WrongKind) kind = hipMemcpyKind(7);
    hipArray_t array = array_of(call);

    hipMemcpy3DParms box = {};
    (up ? box.dstArray : box.srcArray) = array;
    (up ? box.dstPos : box.srcPos) = at;
    (up ? box.srcPtr : box.dstPtr) = {memory, pitch, width, size.height};
    box.extent = size;
    box.kind = kind;
    const DriverSide in_array = DriverSide::of(array, {x, at.y, at.z});
    const DriverSide in_memory = DriverSide::of(memory, call.is_on_device, pitch, size.height);
    const DriverCopy3D driver = {
        up ? in_memory : in_array, up ? in_array : in_memory, {width, size.height, size.depth}};
    const DriverCopy2D driver_2d(driver);

    switch (call.function) {
      case Function::Memcpy3D:
        return hipMemcpy3D(unless(call, Fault::NullDescription, &box));
      case Function::Memcpy3DAsync:
        return hipMemcpy3DAsync(unless(call, Fault::NullDescription, &box), nullptr);
      case Function::GraphAddMemcpyNode:
        return copy_in_graph(box);
      case Function::DrvMemcpy3D:
        return hipDrvMemcpy3D(driver.for_hip());
      case Function::MemcpyParam2D:
        return hipMemcpyParam2D(driver_2d.for_hip());
      case Function::Memcpy2D:
        return up ? hipMemcpy2DToArray(array, x, at.y, memory, pitch, width, size.height, kind)
                  : hipMemcpy2DFromArray(memory, pitch, array, x, at.y, width, size.height, kind);
      case Function::Memcpy2DAsync:
        return up ? hipMemcpy2DToArrayAsync(array, x, at.y, memory, pitch, width, size.height, kind,
                                            nullptr)
                  : hipMemcpy2DFromArrayAsync(memory, pitch, array, x, at.y, width, size.height,
                                              kind, nullptr);
      case Function::Memcpy1D:
        return up ? hipMemcpyToArray(array, x, 0, memory, width, kind)
                  : hipMemcpyFromArray(memory, array, x, 0, width, kind);
      default:
        return up ? hipMemcpyHtoA(array, x, memory, width) : hipMemcpyAtoH(memory, array, x, width);
    }
  }

  // The array starts anew, so that a copy which only one side accepts has no later effect.
  hipError_t copy(const Call& call, Bytes& bytes) const {
    Call before = call;
    before.seed = ~call.seed;
    copy_whole(before, bytes, /*is_upload=*/true);
    const size_t pitch = (call.size.width + call.seed % 3) * call.texels.bytes();
    Bytes host = random_texels(call, pitch * call.size.height * call.size.depth);
    const DeviceArray<unsigned char> device(host);
    void* memory = call.is_on_device ? device.data() : host.data();
    const hipError_t status = copy_box(call, unless(call, Fault::NullMemory, memory), pitch);
    check(hipDeviceSynchronize());
    copy_whole(call, bytes, /*is_upload=*/false);
    if (call.is_on_device) host = device.read();
    bytes.insert(bytes.end(), host.begin(), host.end());
    return status;
  }

  static hipError_t create_driver_style(const Call& call, hipTextureObject_t* texture,
                                        const hipResourceDesc& given,
                                        const hipTextureDesc& sampling) {
    const unsigned count = call.texels.channels;
    HIP_RESOURCE_DESC resource = {};
    resource.resType = HIPresourcetype(given.resType);
    const auto& rows = given.res.pitch2D;
    if (given.resType == hipResourceTypeArray) resource.res.array.hArray = given.res.array.array;
    if (given.resType == hipResourceTypeLinear)
      resource.res.linear = {rows.devPtr, type_of(call.texels), count,
                             given.res.linear.sizeInBytes};
    if (given.resType == hipResourceTypePitch2D)
      resource.res.pitch2D = {rows.devPtr, type_of(call.texels), count,
                              rows.width,  rows.height,          rows.pitchInBytes};
    HIP_TEXTURE_DESC desc = {};
    std::fill_n(desc.addressMode, 3, HIPaddress_mode(sampling.addressMode[0]));
    desc.filterMode = HIPfilter_mode(sampling.filterMode);
    desc.maxAnisotropy = sampling.maxAnisotropy;
    desc.flags = (sampling.readMode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
                 (sampling.normalizedCoords != 0 ? HIP_TRSF_NORMALIZED_COORDINATES : 0);
    const HIP_RESOURCE_VIEW_DESC view = {};
    return hipTexObjectCreate(texture, &resource, unless(call, Fault::NullDescription, &desc),
                              call.fault == Fault::ViewOfMemory ? &view : nullptr);
  }

  static void read(const Call& call, hipTextureObject_t texture, int axes, Bytes& bytes) {
    const auto [width, height, depth] = call.extent;
    const auto scale = [&](size_t size) {
      return call.texture.normalizedCoords != 0 ? 1.0F / float(std::max<size_t>(size, 1)) : 1.0F;
    };
    const int3 count =
        make_int3(int(width) + 2, axes > 1 ? int(height) + 2 : 1, axes > 2 ? int(depth) + 2 : 1);
    const DeviceArray<float4> out(count.x * count.y * count.z);
    const float step = call.texture.filterMode == hipFilterModeLinear ? 0.5F : 0;
    const bool gives_floats = call.texels.kind == hipChannelFormatKindFloat ||
                              call.texture.readMode == hipReadModeNormalizedFloat;
    auto* kernel = gives_floats ? read_texture<float4> : read_texture<uint4>;
    kernel<<<count.y * count.z, count.x>>>(texture, axes,
                                           make_float3(scale(width), scale(height), scale(depth)),
                                           step, count, out.data());
    for (const float4& texel : out.read()) {
      const auto* start = reinterpret_cast<const char*>(&texel);
      bytes.insert(bytes.end(), start, start + call.texels.channels * sizeof(float));
    }
  }

  hipError_t sample(const Call& call, Bytes& bytes) const {
    constexpr size_t kPitch = 256;
    const size_t height = std::max<size_t>(call.extent.height, 1);
    const DeviceArray<unsigned char> device(random_texels(call, kPitch * (height + 1)));
    void* memory =
        unless(call, Fault::NullMemory, device.data() + (call.fault == Fault::OddAddress ? 16 : 0));
    hipResourceDesc resource = {};
    resource.resType = call.resource;
    int axes = call.extent.depth > 0 ? 3 : call.extent.height > 0 ? 2 : 1;
    if (call.resource == hipResourceTypeArray) {
      copy_whole(call, bytes, /*is_upload=*/true);
      resource.res.array.array = array_of(call);
    } else if (call.resource == hipResourceTypeLinear) {
      resource.res.linear = {memory, channels_of(call), call.extent.width * call.texels.bytes()};
      axes = 0;
    } else {
      resource.res.pitch2D = {memory, channels_of(call), call.extent.width, height, kPitch};
      axes = 2;
    }
    hipTextureDesc desc = call.texture;
    if (call.fault == Fault::Anisotropy) desc.maxAnisotropy = 4;
    if (call.fault == Fault::BlendedIntegers)
      desc.filterMode = hipFilterModeLinear, desc.readMode = hipReadModeElementType;
    const hipResourceViewDesc view = {};
    hipTextureObject_t texture = nullptr, *result = unless(call, Fault::NullResult, &texture);
    const hipError_t status =
        call.function == Function::TexObjectCreate
            ? create_driver_style(call, result, resource, desc)
            : hipCreateTextureObject(result, &resource, unless(call, Fault::NullDescription, &desc),
                                     call.fault == Fault::ViewOfMemory ? &view : nullptr);
    if (status != hipSuccess) return status;
    if (call.fault == Fault::None) read(call, texture, axes, bytes);
    HIP_TEXTURE_DESC kept = {};
    hipResourceViewDesc no_view = {};
    append(bytes, hipTexObjectGetTextureDesc(&kept, texture),
           hipGetTextureObjectResourceViewDesc(&no_view, texture),
           hipGetTextureObjectResourceDesc(nullptr, texture),
           hipTexObjectGetResourceDesc(nullptr, texture));
    append(bytes, kept, no_view.format, no_view.width);
    return hipDestroyTextureObject(texture);
  }

  hipError_t bind(const Call& call, Bytes& bytes) const {
    const hipChannelFormatDesc floats = channels_of(call);
    const DeviceArray<unsigned char> device(random_texels(call, 1024));
    const textureReference* reference = unless(call, Fault::NullResult, &bound_rows);
    const hipChannelFormatDesc* channels = unless(call, Fault::NullDescription, &floats);
    size_t offset = 1;
    if (call.resource == hipResourceTypeArray) copy_whole(call, bytes, /*is_upload=*/true);
    const hipError_t status =
        call.resource == hipResourceTypeArray
            ? hipBindTextureToArray(reference, array_of(call), channels)
            : hipBindTexture2D(&offset, reference, unless(call, Fault::NullMemory, device.data()),
                               channels, call.extent.width, 2, 256);
    if (status != hipSuccess) return status;
    const DeviceArray<float> out(call.extent.width + 1);
    read_reference<<<1, call.extent.width + 1>>>(out.data());
    for (float texel : out.read()) append(bytes, texel);
    append(bytes, offset);
    return hipUnbindTexture(reference);
  }

  hipError_t change(const Call& call, Bytes& bytes) const {
    copy_whole(call, bytes, /*is_upload=*/true);
    hipResourceDesc resource = {};
    resource.res.array.array = array_of(call);
    hipSurfaceObject_t surface = nullptr;
    const hipError_t status = hipCreateSurfaceObject(
        unless(call, Fault::NullResult, &surface), unless(call, Fault::NullDescription, &resource));
    if (status != hipSuccess) return status;
    double_row<<<1, call.extent.width>>>(surface);
    copy_whole(call, bytes, /*is_upload=*/false);
    return hipDestroySurfaceObject(surface);
  }

  hipArray_t arrays_[kArrays] = {};
};

}  // namespace NAMESPACE

std::unique_ptr<Program> PROGRAM() { return std::make_unique<NAMESPACE::Calls>(); }
