// What libhipimage_drop_in adds to the hook: HIP's texture functions under HIP's own names.
//
// It links no HIP, since only the program knows which it wants, and may open it late or never. At
// its first call each function finds its stand-in, in the runtime for the HIP that is loaded by
// then.
#include <dlfcn.h>

#include <cstdio>
#include <cstring>

#include "hook/drop_in.hpp"
#include "hook/installation.hpp"

namespace hipimage::hook {

struct Slot {
  void* target;
  const char* symbol;
};

namespace {

int refuse() {
  constexpr int kHipErrorNotSupported = 801;
  return kHipErrorNotSupported;
}

void* open_runtime() {
  if (void* linked = dlopen(HIPIMAGE_RUNTIME_SONAME, RTLD_NOW | RTLD_NOLOAD)) return linked;
  constexpr int kOldestHip = 5, kLastToLookFor = 12;
  for (int major = kOldestHip; major <= kLastToLookFor; ++major) {
    const std::string hip = "libamdhip64.so." + std::to_string(major);
    if (dlopen(hip.c_str(), RTLD_LAZY | RTLD_NOLOAD) == nullptr) continue;
    void* runtime = dlopen(runtime_library(major).c_str(), RTLD_NOW);
    if (runtime != nullptr) return runtime;
    std::fprintf(stderr,
                 "hipimage: the program uses HIP %d, and the drop-in for it cannot be loaded: %s. "
                 "Build hipimage with this ROCm (-DHIPIMAGE_ROCM=<folder>)\n",
                 major, dlerror());
    return nullptr;
  }
  std::fputs("hipimage: the drop-in was called before HIP was loaded; link or open libamdhip64\n",
             stderr);
  return nullptr;
}

}  // namespace

extern "C" __attribute__((used)) void* hipimage_fill_slot(Slot* slot) noexcept {
  void* runtime = open_runtime();
  void* target = runtime != nullptr ? dlsym(runtime, slot->symbol) : nullptr;
  if (target != nullptr) {
    __atomic_store_n(&slot->target, target, __ATOMIC_RELEASE);
    return target;
  }
  if (runtime != nullptr)
    std::fprintf(stderr, "hipimage: %s. It is older than the drop-in\n", dlerror());
  return reinterpret_cast<void*>(refuse);
}

// Takes the slot in r11, and keeps the registers of six integer and two float arguments.
extern "C" __attribute__((visibility("hidden"))) void hipimage_first_call();
asm(R"(
  .pushsection .text
  .type hipimage_first_call, @function
hipimage_first_call:
  .cfi_startproc
  endbr64
  .irp register, rdi, rsi, rdx, rcx, r8, r9
  push %\register
  .cfi_adjust_cfa_offset 8
  .endr
  sub $24, %rsp
  .cfi_adjust_cfa_offset 24
  movq %xmm0, (%rsp)
  movq %xmm1, 8(%rsp)
  mov %r11, %rdi
  call hipimage_fill_slot
  movq (%rsp), %xmm0
  movq 8(%rsp), %xmm1
  add $24, %rsp
  .cfi_adjust_cfa_offset -24
  .irp register, r9, r8, rcx, rdx, rsi, rdi
  pop %\register
  .cfi_adjust_cfa_offset -8
  .endr
  jmp *%rax
  .cfi_endproc
  .size hipimage_first_call, . - hipimage_first_call

  .macro hipimage_function name
  .pushsection .text
  .globl \name
  .type \name, @function
\name:
hipimage_entry_\name:
  endbr64
  lea hipimage_slot_\name(%rip), %r11
  jmp *(%r11)
  .size \name, . - \name
  .popsection
  .endm
  .popsection
)");

// A program may have a variable of the same name, so the table below goes by another.
#define HIPIMAGE_STAND_IN_AS(name, symbol)                                  \
  extern "C" {                                                              \
  __attribute__((visibility("hidden"))) void hipimage_entry_##name();       \
  __attribute__((used, visibility("hidden"))) Slot hipimage_slot_##name = { \
      reinterpret_cast<void*>(hipimage_first_call), "__hipimage_" #symbol}; \
  }                                                                         \
  asm("hipimage_function " #name);
#define HIPIMAGE_LIBRARY_STAND_IN(name, symbol) HIPIMAGE_STAND_IN_AS(name, symbol)
#define HIPIMAGE_QUEUED_STAND_IN(name) HIPIMAGE_STAND_IN_AS(name, name##_v2)
#include <hipimage/detail/drop_in/functions.def>

}  // namespace hipimage::hook

void* hipimage_hook_stand_in(const char* wanted) {
#define HIPIMAGE_STAND_IN_AS(name, symbol) {#name, hipimage::hook::hipimage_entry_##name},
#define HIPIMAGE_LIBRARY_STAND_IN(name, symbol) HIPIMAGE_STAND_IN_AS(name, symbol)
#define HIPIMAGE_QUEUED_STAND_IN(name) HIPIMAGE_STAND_IN_AS(name, name)
  static constexpr std::pair<const char*, void (*)()> kFunctions[] = {
#include <hipimage/detail/drop_in/functions.def>
  };
  for (const auto& [name, function] : kFunctions) {
    if (std::strcmp(name, wanted) == 0) return reinterpret_cast<void*>(function);
  }
  return nullptr;
}
