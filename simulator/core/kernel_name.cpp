#include "core/kernel_name.hpp"

#include <cxxabi.h>
#include <elf.h>

#include <cstdlib>
#include <cstring>
#include <optional>

#include "common/text.hpp"

namespace hipimage::sim {
namespace {

// Code objects are loaded at multiples of this.
constexpr uint64_t kLoadAlignment = 256;

// Zeros if the memory does not hold it, which ends every loop below.
template <class T>
T read(const Span& memory, uint64_t address) {
  T value{};
  if (memory.holds(address, sizeof value)) std::memcpy(&value, memory.at(address), sizeof value);
  return value;
}

uint64_t dynamic_address(const Span& memory, uint64_t base, int64_t tag) {
  const auto header = read<Elf64_Ehdr>(memory, base);
  for (uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = read<Elf64_Phdr>(memory, base + header.e_phoff + i * sizeof(Elf64_Phdr));
    if (segment.p_type != PT_DYNAMIC) continue;
    for (uint64_t at = base + segment.p_vaddr;; at += sizeof(Elf64_Dyn)) {
      const auto entry = read<Elf64_Dyn>(memory, at);
      if (entry.d_tag == tag) return base + entry.d_un.d_ptr;
      if (entry.d_tag == DT_NULL) break;
    }
  }
  return 0;
}

std::optional<std::string> find_symbol(const Span& memory, uint64_t address) {
  const std::optional<uint64_t> base = find_image(memory, address);
  if (!base) return std::nullopt;
  const uint64_t strings = dynamic_address(memory, *base, DT_STRTAB);
  // The linker puts the hash tables between the symbols and their names.
  for (uint64_t at = dynamic_address(memory, *base, DT_SYMTAB); at != 0 && at < strings;
       at += sizeof(Elf64_Sym)) {
    const auto symbol = read<Elf64_Sym>(memory, at);
    if (*base + symbol.st_value != address) continue;
    std::string name;
    while (const char c = read<char>(memory, strings + symbol.st_name + name.size())) name += c;
    std::string_view stem = name;
    if (consume_suffix(stem, ".kd")) return std::string(stem);
  }
  return std::nullopt;
}

}  // namespace

std::optional<uint64_t> find_image(const Span& memory, uint64_t inside) {
  for (uint64_t base = inside - inside % kLoadAlignment; memory.holds(base, 1);
       base -= kLoadAlignment) {
    const auto header = read<Elf64_Ehdr>(memory, base);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_machine == EM_AMDGPU) {
      return base;
    }
  }
  return std::nullopt;
}

std::string source_name(const std::string& symbol) {
  if (!starts_with(symbol, "_Z")) return symbol;
  // What follows a dot was added by the compiler, to keep a static kernel's name unique.
  const std::string mangled = symbol.substr(0, symbol.find('.'));
  char* demangled = abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr);
  if (!demangled) return symbol;
  const std::string whole = demangled;
  std::free(demangled);

  std::string_view name = whole;
  consume_prefix(name, "void ");
  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == ')');) {
    depth += (name.back() == ')') - (name.back() == '(');
    name.remove_suffix(1);
    if (depth == 0) break;
  }
  return std::string(name);
}

KernelName find_kernel_name(const Span& memory, uint64_t descriptor_address) {
  const std::optional<std::string> symbol = find_symbol(memory, descriptor_address);
  if (!symbol) return {"", "(ROCr internal)"};
  return {*symbol, source_name(*symbol)};
}

}  // namespace hipimage::sim
