#include "drop_in/references.hpp"

#include <algorithm>
#include <map>

#include "drop_in/formats.hpp"
#include "drop_in/launches.hpp"
#include "drop_in/textures.hpp"

namespace hipimage::detail::drop_in {
namespace {

struct Bound {
  Binding binding;
  hipTextureObject_t object;
};

struct State {
  std::map<int, Bound> by_device;
  BorderColour border = {};
  void* variable = nullptr;  // of a module's; HIP knows where the others are
};

struct References {
  std::mutex mutex;
  std::map<const textureReference*, State> states;
  std::map<hipModule_t, std::map<std::string, textureReference>> of_modules;
};

References& references() {
  static auto* all = new References;
  return *all;
}

void* variable_of(const textureReference& reference, const State& state) {
  void* variable = state.variable;
  if (variable != nullptr) return variable;
  if (const hipError_t status =
          hipGetSymbolAddress(&variable, static_cast<const void*>(&reference))) {
    throw Refusal(status, &reference,
                  " is no texture that kernels for this GPU declare: ", hipGetErrorName(status));
  }
  require_drop_in_kernels(&reference);
  return variable;
}

hipTextureDesc desc_of(const textureReference& reference, const BorderColour& border) {
  hipTextureDesc desc = {};
  std::copy_n(reference.addressMode, 3, desc.addressMode);
  std::copy(border.begin(), border.end(), desc.borderColor);
  desc.filterMode = reference.filterMode;
  desc.readMode = reference.readMode;
  desc.sRGB = reference.sRGB;
  desc.normalizedCoords = reference.normalized;
  desc.maxAnisotropy = reference.maxAnisotropy;
  desc.mipmapFilterMode = reference.mipmapFilterMode;
  desc.mipmapLevelBias = reference.mipmapLevelBias;
  desc.minMipmapLevelClamp = reference.minMipmapLevelClamp;
  desc.maxMipmapLevelClamp = reference.maxMipmapLevelClamp;
  return desc;
}

// Waits for the kernels that read it.
void release(State& state, int device) {
  const auto bound = state.by_device.extract(device);
  if (bound && all<TextureObject>().find(bound.mapped().object))
    destroy<TextureObject>(bound.mapped().object);
}

void write(const textureReference& reference, void* variable, hipTextureObject_t object) {
  const_cast<textureReference&>(reference).textureObject = object;
  check_hip(hipMemcpy(variable, &reference, sizeof reference, hipMemcpyHostToDevice),
            "write a texture reference");
}

void bind(const textureReference& reference, State& state, const Binding& binding) {
  void* variable = variable_of(reference, state);
  const Format format = binding.channels.x != 0 ? format_of(binding.channels) : Format::Undefined;
  const Bound bound = {
      binding, make_texture(binding.resource, desc_of(reference, state.border), nullptr, format)};
  release(state, current_device());
  state.by_device[current_device()] = bound;
  write(reference, variable, bound.object);
}

}  // namespace

void bind(const textureReference& reference, const Binding& binding) {
  const std::lock_guard lock(references().mutex);
  bind(reference, references().states[&reference], binding);
}

void unbind(const textureReference& reference) {
  const std::lock_guard lock(references().mutex);
  State& state = references().states[&reference];
  if (state.by_device.count(current_device()) == 0) return;
  release(state, current_device());
  write(reference, variable_of(reference, state), nullptr);
}

Binding binding_of(const textureReference& reference) {
  const std::lock_guard lock(references().mutex);
  const auto& by_device = references().states[&reference].by_device;
  const auto bound = by_device.find(current_device());
  if (bound == by_device.end()) fail("the texture reference is not bound");
  return bound->second.binding;
}

void renew(const textureReference& reference) {
  const std::lock_guard lock(references().mutex);
  State& state = references().states[&reference];
  for (auto [device, bound] : std::map(state.by_device)) {
    const OnDevice on_device(device);
    hipResourceDesc& resource = bound.binding.resource;
    // hipTexRefSetFormat gives linear memory its format, before or after the address.
    if (resource.resType == hipResourceTypeLinear && reference.numChannels != 0) {
      resource.res.linear.desc = channels_of({reference.format, unsigned(reference.numChannels)});
    }
    bind(reference, state, bound.binding);
  }
}

BorderColour border_of(const textureReference& reference) {
  const std::lock_guard lock(references().mutex);
  return references().states[&reference].border;
}

void set_border(const textureReference& reference, const BorderColour& colour) {
  const std::lock_guard lock(references().mutex);
  references().states[&reference].border = colour;
}

textureReference& reference_in(hipModule_t module, const char* name) {
  hipDeviceptr_t variable = nullptr;
  size_t bytes = 0;
  const hipError_t status = hipModuleGetGlobal(&variable, &bytes, module, name);
  if (status != hipSuccess || bytes != sizeof(textureReference)) {
    throw Refusal(status != hipSuccess ? status : hipErrorNotFound, "the module has no texture `",
                  name, '`');
  }
  require_drop_in_kernels(module);
  const std::lock_guard lock(references().mutex);
  const auto [entry, is_new] = references().of_modules[module].try_emplace(name);
  textureReference& reference = entry->second;
  if (is_new) {
    reference.readMode = hipReadModeNormalizedFloat;
    reference.format = HIP_AD_FORMAT_FLOAT;
    reference.numChannels = 1;
    references().states[&reference] = {{}, {}, variable};
  }
  return reference;
}

void forget_references(hipModule_t module) {
  const std::lock_guard lock(references().mutex);
  const auto own = references().of_modules.extract(module);
  if (!own) return;
  for (const auto& [name, reference] : own.mapped()) {
    auto state = references().states.extract(&reference);
    for (int device = 0; device < device_count(); ++device) release(state.mapped(), device);
  }
}

void forget_bindings(int device) {
  const std::lock_guard lock(references().mutex);
  for (auto& [reference, state] : references().states) state.by_device.erase(device);
}

}  // namespace hipimage::detail::drop_in
