// HIP 5.2's headers give signed char and the uchar vectors the wrong sign, and half2 one channel.
#pragma once

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 3

inline hipChannelFormatDesc __hipimage_channels(int x, int y, int z, int w,
                                                hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

template <class T>
static inline hipChannelFormatDesc __hipimage_channels() {
  hipChannelFormatDesc channels = hipCreateChannelDesc<T>();
  if (__is_same(T, signed char)) channels.f = hipChannelFormatKindSigned;
  if (__is_same(T, uchar1) || __is_same(T, uchar2) || __is_same(T, uchar4)) {
    channels.f = hipChannelFormatKindUnsigned;
  }
  return channels;
}

// A texture reference describes its own channels.
#define HIPIMAGE_CORRECT_TEXTURE(...)                                                           \
  struct __HIP_TEXTURE_ATTRIB texture<__VA_ARGS__, kType, kMode> : texture<int, kType, kMode> { \
    texture(int is_normalized = 0, hipTextureFilterMode filter = hipFilterModePoint,            \
            hipTextureAddressMode address = hipAddressModeClamp,                                \
            hipChannelFormatDesc channels = __hipimage_channels<__VA_ARGS__>())                 \
        : texture<int, kType, kMode>(is_normalized, filter, address, channels) {}               \
  }
template <int kType, hipTextureReadMode kMode>
HIPIMAGE_CORRECT_TEXTURE(signed char);
template <unsigned kRank, int kType, hipTextureReadMode kMode>
HIPIMAGE_CORRECT_TEXTURE(HIP_vector_type<unsigned char, kRank>);
#undef HIPIMAGE_CORRECT_TEXTURE

#define hipCreateChannelDesc __hipimage_channels
#define hipCreateChannelDescHalf2() __hipimage_channels(16, 16, 0, 0, hipChannelFormatKindFloat)
#define hipCreateChannelDescHalf4() __hipimage_channels(16, 16, 16, 16, hipChannelFormatKindFloat)

#endif
