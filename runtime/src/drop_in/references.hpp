// Texture references. Binding one makes a texture object, and writes it to the kernels' variable.
#pragma once

#include <hip/hip_runtime_api.h>

#include <array>

namespace hipimage::detail::drop_in {

struct Binding {
  hipResourceDesc resource = {};
  // If they have bits, an array's texels are read as these.
  hipChannelFormatDesc channels = {};
};

// These are for the current device. A failure leaves the earlier binding.
void bind(const textureReference& reference, const Binding& binding);
void unbind(const textureReference& reference);
// Throws if there is none.
Binding binding_of(const textureReference& reference);

// Binds it again on each device, so that a change to its members takes effect.
void renew(const textureReference& reference);

// textureReference has no member for it.
using BorderColour = std::array<float, 4>;
BorderColour border_of(const textureReference& reference);
void set_border(const textureReference& reference, const BorderColour& colour);

// The host's side of a module's variable. It lasts until `forget_references`.
textureReference& reference_in(hipModule_t module, const char* name);
void forget_references(hipModule_t module);

// For hipDeviceReset, which destroys the objects.
void forget_bindings(int device);

}  // namespace hipimage::detail::drop_in
