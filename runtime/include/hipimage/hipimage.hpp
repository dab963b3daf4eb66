// All of hipimage, for host and device code. Under hiprtc it is the device part alone.
#pragma once

#ifndef __HIPCC_RTC__
#if __cplusplus < 201703L
#error "hipimage needs C++17: add -std=c++17, or the output of `hipimage flags`"
#endif
#include <hip/hip_runtime.h>
#endif

#include <hipimage/device.hpp>

#ifndef __HIPCC_RTC__
#include <hipimage/capabilities.hpp>
#include <hipimage/external_memory.hpp>
#include <hipimage/format_numbers.hpp>
#include <hipimage/image.hpp>
#include <hipimage/interop.hpp>
#include <hipimage/module.hpp>
#include <hipimage/operations.hpp>
#endif
