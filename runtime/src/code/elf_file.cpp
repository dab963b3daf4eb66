#include "code/elf_file.hpp"

namespace hipimage::detail {

ElfFile::ElfFile(Bytes bytes)
    : bytes_(bytes), header_(ByteReader(bytes).read<Elf64_Ehdr>("the ELF header")) {
  if (header_.e_ident[EI_CLASS] != ELFCLASS64 || header_.e_ident[EI_DATA] != ELFDATA2LSB) {
    fail_code("the file is not a 64-bit little-endian ELF file");
  }
  segments_ = ByteReader(bytes, header_.e_phoff)
                  .read_list<Elf64_Phdr>(header_.e_phnum, "the list of ELF segments");
  for (const Elf64_Phdr& segment : segments_) {
    slice(bytes, segment.p_offset, segment.p_filesz, "an ELF segment");
  }

  ReadLimit limit(bytes);
  for (const Elf64_Shdr& section :
       ByteReader(bytes, header_.e_shoff)
           .read_list<Elf64_Shdr>(header_.e_shnum, "the list of ELF sections")) {
    bool is_stored = section.sh_type != SHT_NOBITS && section.sh_type != SHT_NULL;
    Bytes contents =
        is_stored ? slice(bytes, section.sh_offset, section.sh_size, "an ELF section") : Bytes();
    sections_.push_back({section, limit.count(contents), {}});
  }
  if (header_.e_shstrndx >= sections_.size()) fail_code("the ELF file has no section names");
  const Bytes names = sections_[header_.e_shstrndx].contents;
  for (Section& section : sections_) {
    section.name = limit.name_at(names, section.sh_name, "an ELF section name");
    by_name_.emplace(section.name, section.contents);
  }
}

Bytes ElfFile::section(Bytes name) const {
  auto found = by_name_.find(name);
  return found == by_name_.end() ? Bytes() : found->second;
}

std::vector<Bytes> ElfFile::sections(Bytes prefix) const {
  std::vector<Bytes> found;
  for (const Section& section : sections_) {
    if (starts_with(section.name, prefix)) found.push_back(section.contents);
  }
  return found;
}

std::optional<Bytes> ElfFile::note(Bytes owner, uint32_t type) const {
  std::optional<Bytes> found;
  for (const Section& section : sections_) {
    if (section.sh_type != SHT_NOTE) continue;
    for (ByteReader reader(section.contents); !reader.at_end(); reader.align_to_word()) {
      auto header = reader.read<Elf64_Nhdr>("an ELF note");
      Bytes name = reader.take(header.n_namesz, "an ELF note's name");
      reader.align_to_word();
      Bytes contents = reader.take(header.n_descsz, "an ELF note");
      if (!found && header.n_type == type && name == std::string(owner) + '\0') found = contents;
    }
  }
  return found;
}

}  // namespace hipimage::detail
