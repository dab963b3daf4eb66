#include "isa/disassembler.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstring>

#include "common/fault.hpp"
#include "common/text.hpp"

namespace hipimage::sim {
namespace {

struct Context {
  const uint8_t* code;
  uint64_t available_bytes;
  std::string text;
};

uint64_t read_code(uint64_t from, char* to, uint64_t bytes, void* opaque) {
  const auto& context = *static_cast<const Context*>(opaque);
  bytes = std::min(bytes, context.available_bytes - std::min(from, context.available_bytes));
  std::memcpy(to, context.code + from, bytes);
  return bytes;
}

void keep_text(const char* text, void* opaque) {
  static_cast<Context*>(opaque)->text = text + std::strspn(text, " \t");
}

void ignore_branch_target(uint64_t, void*) {}

// The folder from which ROCr was loaded, with its slash.
std::string runtime_folder() {
  void* runtime = dlopen("libhsa-runtime64.so.1", RTLD_LAZY | RTLD_NOLOAD);
  link_map* map = nullptr;
  if (!runtime || dlinfo(runtime, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return "";
  const std::string path = map->l_name;
  return path.substr(0, path.rfind('/') + 1);
}

}  // namespace

// Any comgr but the one that HIP has loaded, or would load, could bring a second LLVM with it.
void* open_comgr() {
  const std::pair<std::string, int> attempts[] = {
      {"", RTLD_NOLOAD}, {runtime_folder(), 0}, {"", 0}};
  for (const auto& [folder, flags] : attempts) {
    for (const char* name : {"libamd_comgr.so.3", "libamd_comgr.so.2"}) {
      if (void* library = dlopen((folder + name).c_str(), RTLD_LAZY | flags)) return library;
    }
  }
  fail("cannot load libamd_comgr, whose disassembler decodes the kernels");
}

// The two functions are declared here because comgr's header moves and changes between versions,
// while they have not.
Disassembler::Disassembler(const GpuModel& model) {
  using Create = int(const char*, decltype(&read_code), decltype(&keep_text),
                     decltype(&ignore_branch_target), Handle*);
  void* comgr = open_comgr();
  auto* create = reinterpret_cast<Create*>(dlsym(comgr, "amd_comgr_create_disassembly_info"));
  disassemble_ =
      reinterpret_cast<decltype(disassemble_)>(dlsym(comgr, "amd_comgr_disassemble_instruction"));
  const std::string target = format("amdgcn-amd-amdhsa--%s", model.name);
  if (!create || !disassemble_ ||
      create(target.c_str(), read_code, keep_text, ignore_branch_target, &handle_) != 0) {
    fail("this program's ROCm cannot disassemble code for %s; use a newer one", model.name);
  }
}

Disassembly Disassembler::read(const uint8_t* code, uint64_t available_bytes) {
  Context context{code, available_bytes, {}};
  uint64_t bytes = 0;
  const std::lock_guard lock(mutex_);
  if (disassemble_(handle_, 0, &context, &bytes) == 0 && bytes != 0) return {context.text, bytes};
  uint32_t word = 0;
  read_code(0, reinterpret_cast<char*>(&word), sizeof word, &context);
  return {format(".long 0x%08x", word), sizeof word};
}

}  // namespace hipimage::sim
