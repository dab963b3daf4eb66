// The functions for texture references, in both of HIP's styles.
#include <algorithm>
#include <climits>

#include "device.hpp"
#include "drop_in/arrays.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/references.hpp"
#include "drop_in/sizes.hpp"
#include "drop_in/textures.hpp"

namespace hipimage::detail::drop_in {
namespace {

template <class Reference>
Reference& given(Reference* reference) {
  return required(reference, "the texture reference");
}

// HIP's versions differ in their status for binding none, so its function `own` is asked, with
// nulls.
template <class Bind>
hipError_t status_of_binding(const char* function, HipFunction own,
                             const textureReference* reference, Bind bind) {
  return status_of(function, [&] {
    if (reference != nullptr) return bind();
    throw Refusal(own(nullptr, nullptr, nullptr, nullptr, size_t{0}, size_t{0}, size_t{0}),
                  "the texture reference is null");
  });
}

// The default size stands for all that is there.
size_t bytes_of_run(const void* memory, const hipChannelFormatDesc& channels, size_t bytes) {
  hipDeviceptr_t start = nullptr;
  size_t size = 0;
  if (bytes != UINT_MAX ||
      hipMemGetAddressRange(&start, &size, const_cast<void*>(memory)) != hipSuccess)
    return bytes;
  const size_t most = size_t(sizes_of(generation_of(current_device())).run) *
                      format_info(format_of(channels)).bytes;
  return std::min<size_t>(static_cast<const char*>(start) + size - static_cast<const char*>(memory),
                          most);
}

// Any address works, so reads need no offset.
void bind_run(size_t* offset, const textureReference* reference, const void* memory,
              const hipChannelFormatDesc& channels, size_t bytes) {
  Binding binding;
  binding.resource.resType = hipResourceTypeLinear;
  binding.resource.res.linear = {const_cast<void*>(memory), channels,
                                 bytes_of_run(memory, channels, bytes)};
  bind(given(reference), binding);
  if (offset != nullptr) *offset = 0;
}

void bind_rows(const textureReference* reference, const void* memory,
               const hipChannelFormatDesc& channels, size_t width, size_t height, size_t pitch) {
  if (pitch == 0) fail("the pitch is 0");
  Binding binding;
  binding.resource.resType = hipResourceTypePitch2D;
  binding.resource.res.pitch2D = {const_cast<void*>(memory), channels, width, height, pitch};
  bind(given(reference), binding);
}

void bind_array(const textureReference* reference, hipArray_const_t array,
                const hipChannelFormatDesc& channels) {
  Binding binding = {{}, channels};
  binding.resource.resType = hipResourceTypeArray;
  binding.resource.res.array.array = const_cast<hipArray_t>(array);
  bind(given(reference), binding);
}

void bind_array(const textureReference* reference, hipMipmappedArray_const_t array,
                const hipChannelFormatDesc& channels) {
  Binding binding = {{}, channels};
  binding.resource.resType = hipResourceTypeMipmappedArray;
  binding.resource.res.mipmap.mipmap = const_cast<hipMipmappedArray_t>(array);
  bind(given(reference), binding);
}

void take_format(textureReference& reference, const ArrayParts& array, unsigned flags) {
  if (flags != HIP_TRSA_OVERRIDE_FORMAT) fail("the flags must be HIP_TRSA_OVERRIDE_FORMAT");
  const auto [type, channels] = driver_format_of(array.desc.channels);
  reference.format = type;
  reference.numChannels = int(channels);
}

// As in CUDA, a setting also holds for what is bound already. It may be on the way to a binding
// that suits it, so it is no error if this one does not.
template <class Change>
hipError_t set(const char* function, textureReference* reference, Change change) {
  return status_of(function, [&] {
    change(given(reference));
    try {
      renew(*reference);
    } catch (const Error& error) {
      tell(function,
           text("this takes effect with the next binding or setting, since ", cause_of(error))
               .c_str());
    }
  });
}

template <class Value>
hipError_t set(const char* function, textureReference* reference, Value textureReference::* member,
               Value value) {
  return set(function, reference, [&](textureReference& own) { own.*member = value; });
}

template <class Result, class Value>
hipError_t get(const char* function, Result* result, const textureReference* reference,
               Value textureReference::* member) {
  return status_of(function, [&] { required(result, "the result") = given(reference).*member; });
}

hipResourceDesc resource_of(const textureReference* reference, hipResourceType one,
                            hipResourceType other) {
  const hipResourceDesc resource = binding_of(given(reference)).resource;
  if (resource.resType != one && resource.resType != other)
    fail("the texture reference is bound to another kind of resource");
  return resource;
}

int checked_axis(int axis) {
  if (axis < 0 || axis > 2) fail("the dimension is ", axis, ", but must be from 0 to 2");
  return axis;
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail;
using namespace hipimage::detail::drop_in;

STAND_IN(hipBindTexture)(size_t* offset, const textureReference* reference, const void* memory,
                         const hipChannelFormatDesc* channels, size_t bytes) {
  return status_of_binding(__func__, HIPS_OWN(hipBindTexture), reference, [&] {
    bind_run(offset, reference, memory, required(channels, "the channels"), bytes);
  });
}

STAND_IN(hipBindTexture2D)(size_t* offset, const textureReference* reference, const void* memory,
                           const hipChannelFormatDesc* channels, size_t width, size_t height,
                           size_t pitch) {
  return status_of_binding(__func__, HIPS_OWN(hipBindTexture2D), reference, [&] {
    bind_rows(reference, memory, required(channels, "the channels"), width, height, pitch);
    if (offset != nullptr) *offset = 0;
  });
}

STAND_IN(hipBindTextureToArray)(const textureReference* reference, hipArray_const_t array,
                                const hipChannelFormatDesc* channels) {
  return status_of_binding(__func__, HIPS_OWN(hipBindTextureToArray), reference, [&] {
    bind_array(reference, array, required(channels, "the channels"));
  });
}

STAND_IN(hipBindTextureToMipmappedArray)(const textureReference* reference,
                                         hipMipmappedArray_const_t array,
                                         const hipChannelFormatDesc* channels) {
  return status_of_binding(__func__, HIPS_OWN(hipBindTextureToMipmappedArray), reference, [&] {
    bind_array(reference, array, required(channels, "the channels"));
  });
}

STAND_IN(hipUnbindTexture)(const textureReference* reference) {
  return status_of(__func__, [&] { unbind(given(reference)); });
}

STAND_IN(hipGetTextureAlignmentOffset)(size_t* offset, const textureReference* reference) {
  return status_of(__func__, [&] {
    given(reference);
    required(offset, "the offset") = 0;
  });
}

STAND_IN(hipGetTextureReference)(const textureReference** reference, const void* symbol) {
  return status_of(__func__,
                   [&] { given(reference) = static_cast<const textureReference*>(symbol); });
}

STAND_IN(hipModuleGetTexRef)(textureReference** reference, hipModule_t module, const char* name) {
  return status_of(__func__, [&] {
    textureReference*& result = given(reference);
    result = &reference_in(module, &required(name, "the name"));
  });
}

STAND_IN(hipTexRefSetAddress)(size_t* offset, textureReference* reference, hipDeviceptr_t memory,
                              size_t bytes) {
  return status_of(__func__, [&] {
    const textureReference& own = given(reference);
    bind_run(offset, reference, memory,
             own.numChannels != 0 ? channels_of({own.format, unsigned(own.numChannels)})
                                  : own.channelDesc,
             bytes);
  });
}

STAND_IN(hipTexRefSetAddress2D)(textureReference* reference, const HIP_ARRAY_DESCRIPTOR* desc,
                                hipDeviceptr_t memory, size_t pitch) {
  return status_of(__func__, [&] {
    const auto [width, height, type, channels] = required(desc, "the description");
    bind_rows(reference, memory, channels_of({type, channels}), width, height, pitch);
  });
}

STAND_IN(hipTexRefSetArray)(textureReference* reference, hipArray_const_t array, unsigned flags) {
  return status_of(__func__, [&] {
    take_format(given(reference), *array_of(array), flags);
    bind_array(reference, array, {});
  });
}

STAND_IN(hipTexRefSetMipmappedArray)(textureReference* reference, hipMipmappedArray_t array,
                                     unsigned flags) {
  return status_of(__func__, [&] {
    take_format(given(reference), *all<MipmappedArray>().get(array), flags);
    bind_array(reference, array, {});
  });
}

STAND_IN(hipTexRefSetAddressMode)(textureReference* reference, int axis,
                                  hipTextureAddressMode mode) {
  return set(__func__, reference,
             [&](textureReference& own) { own.addressMode[checked_axis(axis)] = mode; });
}

STAND_IN(hipTexRefSetBorderColor)(textureReference* reference, const float* colour) {
  return set(__func__, reference, [&](textureReference& own) {
    set_border(own, {required(colour, "the colour"), colour[1], colour[2], colour[3]});
  });
}

STAND_IN(hipTexRefSetFlags)(textureReference* reference, unsigned bits) {
  return set(__func__, reference, [&](textureReference& own) {
    const TextureFlags flags = TextureFlags::of(bits);
    own.readMode = flags.read_mode, own.normalized = flags.normalized, own.sRGB = flags.srgb;
  });
}

STAND_IN(hipTexRefSetFormat)(textureReference* reference, hipArray_Format type, int channels) {
  return set(__func__, reference,
             [&](textureReference& own) { own.format = type, own.numChannels = channels; });
}

STAND_IN(hipTexRefSetMipmapLevelClamp)(textureReference* reference, float least, float most) {
  return set(__func__, reference, [&](textureReference& own) {
    own.minMipmapLevelClamp = least, own.maxMipmapLevelClamp = most;
  });
}

STAND_IN(hipTexRefSetFilterMode)(textureReference* reference, hipTextureFilterMode mode) {
  return set(__func__, reference, &textureReference::filterMode, mode);
}

STAND_IN(hipTexRefSetMaxAnisotropy)(textureReference* reference, unsigned most) {
  return set(__func__, reference, &textureReference::maxAnisotropy, most);
}

STAND_IN(hipTexRefSetMipmapFilterMode)(textureReference* reference, hipTextureFilterMode mode) {
  return set(__func__, reference, &textureReference::mipmapFilterMode, mode);
}

STAND_IN(hipTexRefSetMipmapLevelBias)(textureReference* reference, float bias) {
  return set(__func__, reference, &textureReference::mipmapLevelBias, bias);
}

STAND_IN(hipTexRefGetFilterMode)(hipTextureFilterMode* mode, const textureReference* reference) {
  return get(__func__, mode, reference, &textureReference::filterMode);
}

STAND_IN(hipTexRefGetMaxAnisotropy)(int* most, const textureReference* reference) {
  return get(__func__, most, reference, &textureReference::maxAnisotropy);
}

STAND_IN(hipTexRefGetMipmapFilterMode)(hipTextureFilterMode* mode,
                                       const textureReference* reference) {
  return get(__func__, mode, reference, &textureReference::mipmapFilterMode);
}

STAND_IN(hipTexRefGetMipmapLevelBias)(float* bias, const textureReference* reference) {
  return get(__func__, bias, reference, &textureReference::mipmapLevelBias);
}

STAND_IN(hipTexRefGetMipmapLevelClamp)(float* least, float* most,
                                       const textureReference* reference) {
  return status_of(__func__, [&] {
    required(least, "the lower clamp") = given(reference).minMipmapLevelClamp;
    required(most, "the upper clamp") = reference->maxMipmapLevelClamp;
  });
}

STAND_IN(hipTexRefGetFormat)(hipArray_Format* type, int* channels,
                             const textureReference* reference) {
  return status_of(__func__, [&] {
    required(type, "the format") = given(reference).format;
    required(channels, "the number of channels") = reference->numChannels;
  });
}

STAND_IN(hipTexRefGetAddressMode)(hipTextureAddressMode* mode, const textureReference* reference,
                                  int axis) {
  return status_of(__func__, [&] {
    required(mode, "the mode") = given(reference).addressMode[checked_axis(axis)];
  });
}

STAND_IN(hipTexRefGetBorderColor)(float* colour, const textureReference* reference) {
  return status_of(__func__, [&] {
    const BorderColour own = border_of(given(reference));
    std::copy(own.begin(), own.end(), &required(colour, "the colour"));
  });
}

STAND_IN(hipTexRefGetFlags)(unsigned* bits, const textureReference* reference) {
  return status_of(__func__, [&] {
    const textureReference& own = given(reference);
    required(bits, "the flags") = TextureFlags{own.readMode, own.normalized, own.sRGB}.bits();
  });
}

STAND_IN(hipTexRefGetAddress)(hipDeviceptr_t* memory, const textureReference* reference) {
  return status_of(__func__, [&] {
    required(memory, "the address") =
        resource_of(reference, hipResourceTypeLinear, hipResourceTypePitch2D).res.linear.devPtr;
  });
}

STAND_IN(hipTexRefGetArray)(hipArray_t* array, const textureReference* reference) {
  return status_of(__func__, [&] {
    required(array, "the array") =
        resource_of(reference, hipResourceTypeArray, hipResourceTypeArray).res.array.array;
  });
}

STAND_IN(hipTexRefGetMipMappedArray)(hipMipmappedArray_t* array,
                                     const textureReference* reference) {
  constexpr hipResourceType kType = hipResourceTypeMipmappedArray;
  return status_of(__func__, [&] {
    required(array, "the array") = resource_of(reference, kType, kType).res.mipmap.mipmap;
  });
}
