// Puts SplitActions between a process and its comgr. This library is preloaded.
//
// HIP opens comgr with dlopen and looks each entry up on that handle, where a preloaded definition
// is not seen. So we interpose dlsym itself, and answer for amd_comgr_do_action. A program
// that links comgr reaches the definition at the end of this file. In the same way, a program that
// opens HIP finds the functions of libhipimage_drop_in.

#include <dlfcn.h>

#include <array>
#include <cstring>
#include <mutex>
#include <utility>

#include "hook/drop_in.hpp"
#include "hook/split_actions.hpp"

#if !defined(__x86_64__)
#error "the dlsym trampoline is written for x86-64, as ROCm is"
#endif

namespace hipimage::hook {
namespace {

using Dlsym = void* (*)(void*, const char*);
constexpr char kEntry[] = "amd_comgr_do_action";

// Sanitizers call dlsym before they, or our constructors, are ready. So this and choose_dlsym call
// nothing that might be intercepted, and use only constant-initialised data.
__attribute__((no_sanitize("address", "thread", "undefined"))) Dlsym real_dlsym() {
  static void* found = nullptr;
  void* entry = __atomic_load_n(&found, __ATOMIC_RELAXED);
  if (entry == nullptr) {
    entry = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5");
    __atomic_store_n(&found, entry, __ATOMIC_RELAXED);
  }
  return reinterpret_cast<Dlsym>(entry);
}

// A process may hold several comgrs, and a function pointer cannot carry which one it stands for.
constexpr size_t kMostComgrs = 8;
struct Slot {
  DoAction real;
  SplitActions* actions;
};
Slot slots[kMostComgrs];
std::mutex slots_mutex;

template <size_t kSlot>
Status stand_in(int action, ComgrHandle info, ComgrHandle inputs, ComgrHandle results) {
  try {
    return slots[kSlot].actions->do_action(action, info, inputs, results);
  } catch (const std::exception&) {
    return kError;
  }
}

template <size_t... kSlots>
constexpr std::array<DoAction, kMostComgrs> make_stand_ins(std::index_sequence<kSlots...>) {
  return {stand_in<kSlots>...};
}
constexpr auto kStandIns = make_stand_ins(std::make_index_sequence<kMostComgrs>());

bool is_ours(void* address) {
  Dl_info theirs{};
  Dl_info ours{};
  return dladdr(address, &theirs) != 0 && dladdr(slots, &ours) != 0 &&
         theirs.dli_fbase == ours.dli_fbase;
}

// A comgr that we cannot work with is handed back as it is.
DoAction stand_in_for(DoAction real) {
  const auto find = [real](SplitActions* to_add) -> DoAction {
    const std::lock_guard lock(slots_mutex);
    for (size_t i = 0; i < kMostComgrs; ++i) {
      if (slots[i].real == nullptr && to_add != nullptr) slots[i] = {real, to_add};
      if (slots[i].real == real) return kStandIns[i];
    }
    return nullptr;
  };
  if (const DoAction known = find(nullptr)) return known;
  try {
    // Made outside our lock, since it takes the loader's.
    const DoAction added = find(new SplitActions(real));
    return added != nullptr ? added : real;
  } catch (const std::exception&) {
    return real;
  }
}

// The comgr that a caller of our exported definition would have reached without it.
void* comgr_of(void* caller) {
  if (void* next = real_dlsym()(RTLD_NEXT, kEntry)) return next;
  // The caller was loaded with RTLD_LOCAL, as a Python module is, and its comgr with it.
  Dl_info place{};
  const char* callers_file = dladdr(caller, &place) != 0 ? place.dli_fname : nullptr;
  for (const char* file : {callers_file, "libamd_comgr.so.3", "libamd_comgr.so.2"}) {
    void* library = file != nullptr ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (library == nullptr) continue;
    void* entry = real_dlsym()(library, kEntry);
    dlclose(library);
    if (entry != nullptr && !is_ours(entry)) return entry;
  }
  return nullptr;
}

void* look_up_entry(void* library, const char* name) {
  void* entry = real_dlsym()(library, name);
  // A search of the whole process finds our own definition first, even if there is no comgr.
  if (entry != nullptr && is_ours(entry)) entry = real_dlsym()(RTLD_NEXT, name);
  if (entry == nullptr) return nullptr;
  return reinterpret_cast<void*>(stand_in_for(reinterpret_cast<DoAction>(entry)));
}

// What this HIP lacks stays missing, and another library's symbol of the name stays its own.
void* look_up_in_hip(void* library, const char* name) {
  void* own = real_dlsym()(library, name);
  Dl_info place{};
  const bool is_hips = own != nullptr && dladdr(own, &place) != 0 &&
                       std::strstr(place.dli_fname, "amdhip64") != nullptr;
  return is_hips ? hipimage_hook_stand_in(name) : own;
}

}  // namespace

extern "C" __attribute__((used, no_sanitize("address", "thread", "undefined"))) Dlsym
hipimage_choose_dlsym(void* library, const char* name) {
  const bool may_be_hips =
      (name[0] == 'h' && name[1] == 'i') || (name[0] == '_' && name[1] == 'Z' && name[2] == '2');
  if (may_be_hips && library != RTLD_DEFAULT && library != RTLD_NEXT &&
      hipimage_hook_stand_in != nullptr && hipimage_hook_stand_in(name) != nullptr) {
    return look_up_in_hip;
  }
  size_t same = 0;
  while (same < sizeof kEntry && name[same] == kEntry[same]) ++same;
  return same == sizeof kEntry && library != RTLD_NEXT ? look_up_entry : real_dlsym();
}

// dlsym reads its return address to learn who is asking, which RTLD_NEXT and RTLD_DEFAULT depend
// on. Only a jump keeps that, and C++ cannot promise one.
asm(R"(
  .pushsection .text
  .globl dlsym
  .type dlsym, @function
dlsym:
  .cfi_startproc
  endbr64
  sub $24, %rsp
  .cfi_adjust_cfa_offset 24
  mov %rdi, (%rsp)
  mov %rsi, 8(%rsp)
  call hipimage_choose_dlsym
  mov (%rsp), %rdi
  mov 8(%rsp), %rsi
  add $24, %rsp
  .cfi_adjust_cfa_offset -24
  jmp *%rax
  .cfi_endproc
  .size dlsym, . - dlsym
  .popsection
)");

extern "C" __attribute__((visibility("default"))) Status amd_comgr_do_action(int action,
                                                                             ComgrHandle info,
                                                                             ComgrHandle inputs,
                                                                             ComgrHandle results) {
  void* real = comgr_of(__builtin_return_address(0));
  if (real == nullptr) return kError;
  return stand_in_for(reinterpret_cast<DoAction>(real))(action, info, inputs, results);
}

}  // namespace hipimage::hook
