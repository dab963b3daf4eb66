// A program with a checked source has the runtime give its handles tickets.
#pragma once

#include <hipimage/detail/export.hpp>

namespace hipimage {
namespace detail {
namespace checked {

HIPIMAGE_EXPORT bool enable();

#if defined(HIPIMAGE_CHECKED)
__attribute__((unused)) static const bool kIsEnabled = enable();
#endif

}  // namespace checked
}  // namespace detail
}  // namespace hipimage
