// In a process with checked code, each handle has a ticket that tells kernels about its image.
#pragma once

#include <hipimage/detail/view.hpp>

namespace hipimage::detail {

// Once there is checked code, or if HIPIMAGE_CHECKED is 1 in the environment.
bool is_checking();

// Does nothing unless is_checking(). The words are of a handle to the view.
abi::ImageWords with_ticket(abi::ImageWords words, const View& view);

// Marks all tickets of an allocation as destroyed, once the work that is queued on its device has
// run.
void void_tickets(int device, uint64_t allocation) noexcept;

}  // namespace hipimage::detail
