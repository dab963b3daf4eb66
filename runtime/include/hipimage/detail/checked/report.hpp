// Prints the first check that fails, and then stops the kernel as a failed assert does.
#pragma once

#include <hipimage/detail/checked/ticket.hpp>
#include <hipimage/detail/macros.hpp>

namespace hipimage {
namespace detail {
namespace checked {

// Checks stay out of line. Inlined, they would take minutes to compile.
#define HIPIMAGE_APART __attribute__((device, noinline)) inline
#define HIPIMAGE_RARE __attribute__((device, noinline, cold)) inline

#if defined(__AMDGCN__)
__attribute__((device)) u64 begin_printing() __asm__("__ockl_fprintf_stderr_begin");
__attribute__((device)) u64 print_string(u64 message, const char* text, u64 bytes,
                                         u32 is_last) __asm__("__ockl_fprintf_append_string_n");
#endif

// The pass `name-places` puts the kernel's name and the user's line here.
HIPIMAGE_DEVICE const char* place() {
  const char* text = "a kernel that was built without the plugin";
#if defined(__AMDGCN__)
  __asm__ volatile("/* hipimage.place */" : "+v"(text));
#else
  __asm__ volatile("/* hipimage.place */" : "+l"(text));
#endif
  return text;
}

// Only the thread that has claimed it writes it.
struct Report {
  int is_claimed, is_printed;
  int length;
  char text[1024];
};

HIPIMAGE_DEVICE Report& the_report() {
  static Report report;
  return report;
}

HIPIMAGE_RARE void add(const char* text) {
  Report& report = the_report();
  while (*text != 0 && report.length < int(sizeof report.text) - 2)
    report.text[report.length++] = *text++;
}

HIPIMAGE_RARE void add(int number) {
  char digits[12];
  int first = 11;
  digits[first] = 0;
  u32 rest = number < 0 ? 0U - u32(number) : u32(number);
  do digits[--first] = char('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (number < 0) digits[--first] = '-';
  add(digits + first);
}

template <class... Parts>
HIPIMAGE_DEVICE void add_all(Parts... parts) {
  const int in_order[] = {(add(parts), 0)...};
  (void)in_order;
}

HIPIMAGE_RARE bool begin_report(const char* where) {
  if (__atomic_exchange_n(&the_report().is_claimed, 1, __ATOMIC_ACQ_REL) != 0) return false;
  add_all(HIPIMAGE_REPORT_START, where, ", thread (", int(threadIdx.x), ", ", int(threadIdx.y),
          ", ", int(threadIdx.z), ") of block (", int(blockIdx.x), ", ", int(blockIdx.y), ", ",
          int(blockIdx.z), "):\n  ");
  return true;
}

HIPIMAGE_RARE void end_report(bool is_mine) {
  Report& report = the_report();
  if (is_mine) {
    report.text[report.length++] = '\n';
#if defined(__AMDGCN__)
    print_string(print_string(begin_printing(), "%s", 3, 0), report.text, report.length + 1, 1);
#else
    __assertfail(report.text, "hipimage", 0, "", 1);
#endif
    __atomic_store_n(&report.is_printed, 1, __ATOMIC_RELEASE);
  }
#if defined(__AMDGCN__)
  __builtin_amdgcn_wave_barrier();  // the lane that prints must not wait for those that wait for it
#endif
  while (__atomic_load_n(&report.is_printed, __ATOMIC_ACQUIRE) == 0) {
  }
}

template <class... Parts>
HIPIMAGE_RARE void report(const char* where, Parts... parts) {
  const bool is_mine = begin_report(where);
  if (is_mine) add_all(parts...);
  end_report(is_mine);
}

// The parts are strings and ints.
template <class... Parts>
HIPIMAGE_DEVICE void require_at(const char* where, bool holds, Parts... parts) {
  if (__builtin_expect(holds, 1)) return;
  report(where, parts...);
  HIPIMAGE_TRAP();
}

template <class... Parts>
HIPIMAGE_DEVICE void require(bool holds, Parts... parts) {
  if (!holds) require_at(place(), false, parts...);
}

}  // namespace checked
}  // namespace detail
}  // namespace hipimage
