#pragma once

#include <elf.h>

#include <map>
#include <optional>
#include <vector>

#include "code/bytes.hpp"

namespace hipimage::detail {

// The sections of a 64-bit little-endian ELF file. It refers to the bytes and copies none.
class ElfFile {
 public:
  struct Section : Elf64_Shdr {
    Bytes contents, name;
  };

  explicit ElfFile(Bytes bytes);

  static bool is_elf(Bytes bytes) { return starts_with(bytes, ELFMAG); }
  bool is_for_amd_gpu() const { return header_.e_machine == EM_AMDGPU; }

  Bytes bytes() const { return bytes_; }
  const Elf64_Ehdr& header() const { return header_; }
  const std::vector<Elf64_Phdr>& segments() const { return segments_; }
  const std::vector<Section>& sections() const { return sections_; }

  // Empty if there is none of this name.
  Bytes section(Bytes name) const;
  // The contents of every section whose name starts with `prefix`.
  std::vector<Bytes> sections(Bytes prefix) const;
  // The first such note. It reads them all, so that damage to any is found.
  std::optional<Bytes> note(Bytes owner, uint32_t type) const;

 private:
  Bytes bytes_;
  Elf64_Ehdr header_;
  std::vector<Elf64_Phdr> segments_;
  std::vector<Section> sections_;
  std::map<Bytes, Bytes> by_name_;
};

}  // namespace hipimage::detail
