#include "code/cuda_code.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "code/elf_file.hpp"

namespace hipimage::detail {
namespace {

constexpr Bytes kFatBinaryMagic = "\x50\xed\x55\xba";
constexpr unsigned char kKernelSymbol = 0x10;  // a bit of st_other

struct FatHeader {
  uint32_t magic;
  uint16_t version, header_bytes;
  uint64_t entry_bytes;
};

struct FatEntry {
  static constexpr uint16_t kCubin = 2;
  uint16_t kind, version;
  uint32_t header_bytes;
  uint64_t code_bytes;
};

[[noreturn]] void refuse_ptx() {
  fail_code(
      "the GPU code is PTX, which is not yet machine code; build it with "
      "`hipimage cc --genco`");
}

// The second header layout, which came with CUDA 12.8, keeps the number in another byte.
std::string sm_of(const Elf64_Ehdr& header) {
  return text("sm_", header.e_flags >> (header.e_ident[EI_ABIVERSION] >= 8 ? 8 : 0) & 0xff);
}

// A stand-in for a kernel without a binding table, from the attributes that ptxas leaves. They do
// not tell pointers from numbers, so every argument is set by position.
KernelTable table_from_attributes(Bytes symbol, Bytes attributes) {
  struct Attribute {
    uint8_t form, kind;
    uint16_t value;
  };
  struct Parameter {
    uint32_t unused;
    uint16_t position, offset;
    uint32_t size_bits;
  };
  constexpr uint8_t kValueIsLength = 4, kParameter = 0x17, kParameterOfLargeBlock = 0x45;

  std::map<uint16_t, abi::ArgumentRecord> arguments;
  for (ByteReader reader(attributes); !reader.at_end();) {
    auto attribute = reader.read<Attribute>("a kernel's attribute");
    if (attribute.form != kValueIsLength) continue;
    Bytes contents = reader.take(attribute.value, "a kernel's attribute");
    if (attribute.kind != kParameter && attribute.kind != kParameterOfLargeBlock) continue;
    auto parameter = ByteReader(contents).read<Parameter>("a kernel's parameter");
    uint32_t size =
        attribute.kind == kParameter ? parameter.size_bits >> 18 : parameter.size_bits & 0xffff;
    arguments[parameter.position] = {parameter.offset, size, abi::kArgumentHoldsValues};
  }
  KernelTable table;
  table.symbol = symbol;
  for (const auto& [position, argument] : arguments) {
    table.arguments.push_back(argument);
    table.argument_bytes = std::max(table.argument_bytes, argument.offset + argument.size);
  }
  validate(table);
  return table;
}

CodeObject read_cubin(Bytes bytes) {
  ElfFile elf(bytes);
  if (elf.header().e_machine != EM_CUDA) fail_code("the fat binary holds code that is no cubin");
  std::map<std::string, KernelTable> tables;
  std::set<Bytes> kernels;
  ReadLimit limit(bytes);
  Bytes names = elf.section(".strtab");
  for (ByteReader reader(elf.section(".symtab")); !reader.at_end();) {
    auto symbol = reader.read<Elf64_Sym>("an ELF symbol");
    Bytes name = limit.name_at(names, symbol.st_name, "an ELF symbol's name");
    if (symbol.st_shndx == SHN_UNDEF) continue;
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && (symbol.st_other & kKernelSymbol) != 0) {
      kernels.insert(name);
    } else if (starts_with(name, abi::kTableSymbolPrefix)) {
      Bytes records = limit.count(slice(elf.section(".nv.global.init"), symbol.st_value,
                                        symbol.st_size, "the binding table"));
      for (KernelTable& table : read_binding_table(records)) tables.emplace(table.symbol, table);
    }
  }

  CodeObject code;
  code.bytes = bytes;
  code.gpu = sm_of(elf.header());
  for (Bytes kernel : kernels) {
    auto table = tables.find(std::string(kernel));
    code.kernels.push_back(
        table != tables.end()
            ? table->second
            : table_from_attributes(kernel, elf.section(text(".nv.info.", kernel))));
  }
  return code;
}

// The linker joins the fat binaries of all source files, with zeros between them.
void read_fat_binaries(Bytes bytes, std::vector<CodeObject>& found) {
  for (size_t start; (start = bytes.find_first_not_of('\0')) != Bytes::npos;) {
    bytes.remove_prefix(start);
    auto header = ByteReader(bytes).read<FatHeader>("the fat binary's header");
    if (!starts_with(bytes, kFatBinaryMagic) || header.header_bytes < sizeof header) {
      fail_code("the fat binary's header is damaged");
    }
    Bytes entries = slice(bytes, header.header_bytes, header.entry_bytes, "the fat binary");
    bytes.remove_prefix(header.header_bytes + entries.size());
    while (!entries.empty()) {
      auto entry = ByteReader(entries).read<FatEntry>("a fat binary's entry");
      if (entry.header_bytes < sizeof entry) fail_code("a fat binary's entry is damaged");
      Bytes code = slice(entries, entry.header_bytes, entry.code_bytes, "a fat binary's code");
      entries.remove_prefix(entry.header_bytes + code.size());
      if (entry.kind != FatEntry::kCubin) continue;
      if (!ElfFile::is_elf(code)) {
        fail_code(
            "the fat binary is compressed or damaged; build it with "
            "-Xcuda-fatbinary --compress=false");
      }
      found.push_back(read_cubin(code));
    }
  }
}

}  // namespace

std::vector<CodeObject> read_cuda_code(Bytes file) {
  std::vector<Bytes> fat_binaries;
  if (starts_with(file, kFatBinaryMagic)) {
    fat_binaries = {file};
  } else if (!ElfFile::is_elf(file)) {
    if (starts_with(file, "//") && file.find("\n.target sm_") != Bytes::npos) refuse_ptx();
  } else if (ElfFile elf(file); elf.header().e_machine == EM_CUDA) {
    return {read_cubin(file)};
  } else {
    fat_binaries = elf.sections(".nv_fatbin");
  }
  std::vector<CodeObject> found;
  for (Bytes bytes : fat_binaries) read_fat_binaries(bytes, found);
  if (found.empty() && !fat_binaries.empty()) refuse_ptx();
  return found;
}

bool cubin_runs_on(const std::string& target, const std::string& gpu) {
  return starts_with(target, "sm_") && target.size() == gpu.size() && target.back() <= gpu.back() &&
         starts_with(gpu, Bytes(target).substr(0, target.size() - 1));
}

}  // namespace hipimage::detail
