// What the host tells checked kernels about the image behind a handle. Checked code that was stored
// depends on this layout.
#pragma once

#include <hipimage/detail/abi.hpp>

namespace hipimage {
namespace detail {
namespace checked {

using abi::u32;
using abi::u64;

// Every report starts so, and so checked code is known by it.
#define HIPIMAGE_REPORT_START "hipimage: check failed in "

// One for each part of an image that has a handle. It lies in pinned memory, and outlives the
// image.
struct Ticket {
  u32 is_destroyed;
  u32 device;
  // The next one of the same image. They form a ring.
  u64 next;
  u32 levels;  // a bit for each
  u32 first_slice, end_slice;
  // The addresses by which kernels tell the devices apart. The count is 0 if there is only one.
  u32 device_count;
  u64 device_marks;
  // The last launches that read it through a Read handle, and that wrote it.
  u64 read_in, written_in;
  u32 counts_out_of_range;
  u64 reads_out_of_range, writes_out_of_range;
  int first_texel[3];  // out of range
  char first_place[108];
};
static_assert(sizeof(Ticket) == 200, "stored code depends on this");

// A ticket's address takes the bits of `swizzle` and `device` that no other kernel reads.
constexpr int device_of(const abi::ImageWords& words) { return words.device & 255; }

constexpr u64 ticket_of(const abi::ImageWords& words) {
  u64 address = u32(words.device) >> 8;
  for (int byte = 0; byte < 4; ++byte)
    address = address << 5 | (words.swizzle >> (8 * byte + 3) & 31);
  return address * alignof(Ticket);
}

constexpr void set_ticket(abi::ImageWords& words, u64 address) {
  address /= alignof(Ticket);
  for (int byte = 3; byte >= 0; --byte, address >>= 5)
    words.swizzle |= u32(address & 31) << (8 * byte + 3);
  words.device |= int(u32(address) << 8);
}

}  // namespace checked
}  // namespace detail
}  // namespace hipimage
