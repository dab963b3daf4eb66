#include "code/loadable.hpp"

#include <algorithm>
#include <set>

namespace hipimage::detail {
namespace {

using Section = ElfFile::Section;

constexpr size_t kMaxSegments = 64;  // a linker makes about ten
constexpr size_t kKernelDescriptorBytes = 64;

void require(bool holds, const char* fault) {
  if (!holds) fail_code("the code object is damaged: ", fault);
}

bool lies_within(uint64_t start, uint64_t size, uint64_t outer_start, uint64_t outer_size) {
  return start >= outer_start && size <= outer_size && start - outer_start <= outer_size - size;
}

bool is_loaded(const Section& section) { return (section.sh_flags & SHF_ALLOC) != 0; }

bool is_loaded(const ElfFile& elf, uint64_t address, uint64_t size) {
  return std::any_of(elf.segments().begin(), elf.segments().end(), [&](const Elf64_Phdr& segment) {
    return segment.p_type == PT_LOAD &&
           lies_within(address, size, segment.p_vaddr, segment.p_memsz);
  });
}

const Section& section_at(const ElfFile& elf, size_t index, uint32_t type) {
  require(index < elf.sections().size() && elf.sections()[index].sh_type == type,
          "a section is not of the kind that its user needs");
  return elf.sections()[index];
}

template <class Entry>
std::vector<Entry> entries_of(const Section& section) {
  require(section.sh_entsize == sizeof(Entry) && section.sh_size % sizeof(Entry) == 0 &&
              section.sh_offset % alignof(Entry) == 0,
          "a table does not hold whole entries");
  return ByteReader(section.contents).read_list<Entry>(section.sh_size / sizeof(Entry), "a table");
}

void check_header(const ElfFile& elf) {
  const Elf64_Ehdr& header = elf.header();
  require(header.e_version == EV_CURRENT && header.e_ident[EI_VERSION] == EV_CURRENT &&
              header.e_ehsize == sizeof header && header.e_phentsize == sizeof(Elf64_Phdr) &&
              header.e_shentsize == sizeof(Elf64_Shdr) && header.e_phoff == sizeof header &&
              header.e_shoff % alignof(Elf64_Shdr) == 0 && header.e_phnum <= kMaxSegments,
          "its ELF header is not one that a linker writes");
  section_at(elf, 0, SHT_NULL);
  section_at(elf, header.e_shstrndx, SHT_STRTAB);
}

// The loader takes the code to end with the section headers.
void check_segments(const ElfFile& elf) {
  const std::vector<Section>& sections = elf.sections();
  uint64_t end = 0;
  for (const Elf64_Phdr& segment : elf.segments()) {
    require(lies_within(segment.p_offset, segment.p_filesz, 0, elf.header().e_shoff),
            "a segment lies after the section headers");
    if (segment.p_type == PT_NOTE) {
      auto is_same = [&](const Section& section) {
        return section.sh_type == SHT_NOTE && section.sh_offset == segment.p_offset;
      };
      require(std::any_of(sections.begin(), sections.end(), is_same), "a note has no section");
    }
    if (segment.p_type != PT_LOAD) continue;
    require(segment.p_vaddr >= end && segment.p_filesz <= segment.p_memsz &&
                !__builtin_add_overflow(segment.p_vaddr, segment.p_memsz, &end),
            "its segments overlap");
    auto ends_it = [&](const Section& section) {
      return is_loaded(section) && section.sh_addr + section.sh_size == end;
    };
    require(std::any_of(sections.begin(), sections.end(), ends_it),
            "a segment does not end with a section");
  }
}

void check_section(const ElfFile& elf, const Section& section) {
  require(lies_within(section.sh_offset, section.contents.size(), 0, elf.header().e_shoff),
          "a section lies after the section headers");
  require((section.sh_type == SHT_NULL) == (&section == &elf.sections().front()),
          "a section has no type");
  require(section.sh_link < elf.sections().size() &&
              (section.sh_addralign & (section.sh_addralign - 1)) == 0,
          "a section has an impossible link or alignment");
  require(!is_loaded(section) || section.sh_size == 0 ||
              is_loaded(elf, section.sh_addr, section.sh_size),
          "a section lies outside the segments");
  if (section.sh_type == SHT_STRTAB) {
    require(!section.contents.empty() && section.contents.back() == '\0', "a name has no end");
  }
}

// Adds the names of the kernel descriptors, without their suffix.
void check_symbols(const ElfFile& elf, const Section& table, ReadLimit& limit,
                   std::set<Bytes>& descriptors) {
  constexpr Bytes kSuffix = ".kd";
  Bytes names = section_at(elf, table.sh_link, SHT_STRTAB).contents;
  for (const Elf64_Sym& symbol : entries_of<Elf64_Sym>(table)) {
    int type = ELF64_ST_TYPE(symbol.st_info);
    require(symbol.st_name < names.size() && type <= STT_FILE, "a symbol has no name or type");
    if (symbol.st_shndx == SHN_UNDEF) continue;
    if (symbol.st_shndx == SHN_ABS && type != STT_OBJECT) continue;
    require(symbol.st_shndx < elf.sections().size(), "a symbol is in no section");
    if (type != STT_OBJECT && type != STT_FUNC) continue;
    const Section& home = elf.sections()[symbol.st_shndx];
    require(
        is_loaded(home) && lies_within(symbol.st_value, symbol.st_size, home.sh_addr, home.sh_size),
        "a symbol lies outside its section");

    Bytes name = limit.name_at(names, symbol.st_name, "an ELF symbol's name");
    size_t stem = name.size() - std::min(name.size(), kSuffix.size());
    if (name.substr(stem) != kSuffix) continue;
    require(home.sh_type == SHT_PROGBITS && type == STT_OBJECT &&
                symbol.st_size == kKernelDescriptorBytes,
            "a kernel's descriptor has the wrong size or type");
    if (table.sh_type == SHT_DYNSYM) descriptors.insert(name.substr(0, stem));
  }
}

void check_relocations(const ElfFile& elf, const Section& table) {
  require(table.sh_info < elf.sections().size(), "relocations are for no section");
  bool is_dynamic = table.sh_info == 0;
  const Section& symbols = section_at(elf, table.sh_link, is_dynamic ? SHT_DYNSYM : SHT_SYMTAB);
  for (const Elf64_Rela& relocation : entries_of<Elf64_Rela>(table)) {
    if (!is_dynamic) continue;  // the linker has applied it
    auto symbol = ByteReader(symbols.contents, ELF64_R_SYM(relocation.r_info) * sizeof(Elf64_Sym))
                      .read<Elf64_Sym>("a relocation's symbol");
    require(is_loaded(elf, relocation.r_offset, sizeof(uint32_t)) &&
                (ELF64_ST_TYPE(symbol.st_info) == STT_NOTYPE || is_loaded(elf, symbol.st_value, 1)),
            "a relocation points outside the segments");
  }
}

}  // namespace

const char* check_loadable(const ElfFile& elf, const std::vector<KernelTable>& kernels) {
  if (elf.header().e_type != ET_DYN) return "the code object is not linked; build it with --genco";
  check_header(elf);
  check_segments(elf);
  std::set<Bytes> descriptors;
  ReadLimit limit(elf.bytes());
  bool has_symbol_table = false;
  for (const Section& section : elf.sections()) {
    check_section(elf, section);
    has_symbol_table |= section.sh_type == SHT_SYMTAB;
    if (section.sh_type == SHT_DYNSYM || section.sh_type == SHT_SYMTAB) {
      check_symbols(elf, section, limit, descriptors);
    }
    if (section.sh_type == SHT_RELA) check_relocations(elf, section);
  }
  for (const KernelTable& kernel : kernels) {
    require(descriptors.count(kernel.symbol) != 0, "a kernel in its metadata has no descriptor");
  }
  if (!has_symbol_table || elf.section(".strtab").empty()) {
    return "the code object has no symbol table, without which HIP crashes; do not strip it";
  }
  return nullptr;
}

}  // namespace hipimage::detail
