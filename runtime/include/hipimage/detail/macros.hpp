// Function qualifiers for headers that hipcc, hiprtc and a plain host compiler all read.
#pragma once

#if defined(__HIP__)
#define HIPIMAGE_DEVICE __attribute__((device, always_inline)) inline
#define HIPIMAGE_HOST_DEVICE __attribute__((host, device, always_inline)) inline
#else
#define HIPIMAGE_HOST_DEVICE inline
#endif
