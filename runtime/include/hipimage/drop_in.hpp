// Runs a program that was written for HIP's or CUDA's textures and surfaces on hipimage's images,
// with no change to its source. Force it into every file: `-include hipimage/drop_in.hpp`.
// docs/drop-in.md lists what it covers.
//
// It is C++14, and does nothing in C, in OpenCL C, or for NVIDIA GPUs, which have the real thing.
#pragma once

// Host code that loads HIP through hipew declares HIP's types itself, and gets the drop-in's
// functions from libhipimage_drop_in.
#if defined(__cplusplus) && !defined(__CUDA__) && !defined(__HIP_PLATFORM_NVIDIA__) && \
    (defined(__HIP__) ||                                                               \
     ((defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__)) && !__has_include(<hipew.h>)))

#if !defined(__HIPCC_RTC__)
#include <hipimage/detail/drop_in/host_functions.hpp>
// Only now, since it includes HIP's header.
#include <hipimage/detail/checked/enable.hpp>
#include <hipimage/detail/drop_in/hip5_channels.hpp>
#endif

#if defined(__HIP__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#include <hipimage/detail/drop_in/reference_functions.hpp>
#include <hipimage/detail/drop_in/surface_functions.hpp>
#include <hipimage/detail/drop_in/texture_functions.hpp>
#pragma clang diagnostic pop
#endif

// Programs test these to leave out their textures on Instinct GPUs.
#undef __HIP_NO_IMAGE_SUPPORT
#undef __HIP_NO_IMAGE_SUPPORT__

#endif
