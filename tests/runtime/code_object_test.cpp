// Reads stored code: a fixture of each table version, whole and damaged.
#include "code/code_object.hpp"

#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "code/code_file.hpp"
#include "code/compressed_bundle.hpp"
#include "code/elf_file.hpp"
#include "code/metadata.hpp"
#include "code/names.hpp"
#include "code/target.hpp"
#include "compress.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace hipimage::detail {
namespace {

using testing_support::compressed;
using testing_support::Method;

std::string fixture() { return read_code_file(FIXTURES "/table_v1.co"); }

// The fixture, with a byte of its first code object changed.
std::string changed(size_t offset, char value) {
  std::string file = fixture();
  file[file.find(ELFMAG) + offset] = value;
  return file;
}

TEST(CodeObject, VersionOneTablesAreReadWhole) {
  std::string file = fixture();
  std::vector<std::string> gpus;
  for (const CodeObject& code : read_code_objects(file)) {
    gpus.push_back(code.gpu);
    ASSERT_EQ(code.kernels.size(), 1U);
    const KernelTable& kernel = code.kernels[0];
    EXPECT_EQ(source_name(kernel.symbol), "stored");
    std::vector<std::string> resources;
    for (const auto& resource : kernel.resources) {
      abi::ResourceType type = abi::unpack(resource.type);
      resources.push_back(
          text(name_of(type.kind), resource.id, ' ', name_of(type), ' ', resource.argument));
    }
    EXPECT_EQ(resources, (std::vector<std::string>{
                             "read_image0 Image2DMS<float> 0",
                             "read_image1 Image2D<format::Rgba8Unorm> 1", "sampler0 Sampler 1",
                             "write_image0 Image2D<float, Access::Write> 2", "buffer0 pointer 3"}));
    EXPECT_EQ(kernel.samplings.size(), 1U);
  }
  EXPECT_EQ(gpus, (std::vector<std::string>{"gfx1030", "gfx1100", "gfx1151", "gfx1201"}));
}

TEST(CodeObject, ANewerVersionIsRefusedByNumber) {
  std::string file = fixture();
  file[file.find("himg") + 4] = 9;
  EXPECT_REFUSED(read_code_objects(file), "version 9", "version 1");
  EXPECT_REFUSED(read_code_objects(changed(EI_ABIVERSION, 5)), "version 7", "4 to 6");
  EXPECT_REFUSED(read_code_objects(compressed(fixture(), 4, Method::Zstd)), "version 4", "1 to 3");
}

TEST(CodeObject, TheHeaderSaysWhichGpusRunIt) {
  constexpr size_t kFlags = offsetof(Elf64_Ehdr, e_flags);
  EXPECT_REFUSED(read_code_objects(changed(kFlags, 0x41)), "gfx1030", "not its header");
  EXPECT_REFUSED(read_code_objects(changed(EI_OSABI, 65)), "graphics driver");
  EXPECT_EQ(comma_list(read_code_objects(changed(kFlags + 1, 0x5))[0].features), "none");
  EXPECT_EQ(comma_list(read_code_objects(changed(kFlags + 1, 0xe))[0].features),
            "sramecc+, xnack-");
  EXPECT_TRUE(is_generic_for("gfx11-generic", "gfx1151"));
  EXPECT_FALSE(is_generic_for("gfx9-generic", "gfx942"));
  EXPECT_FALSE(is_generic_for("gfx1100", "gfx1101"));
}

TEST(CodeObject, ATableMustAgreeWithTheMetadata) {
  std::string file = fixture();
  size_t first_size = file.find("himg") + sizeof(abi::KernelRecord) + 4;
  file[first_size] = char(file[first_size] + 4);
  EXPECT_REFUSED(read_code_objects(file), "different arguments");
}

TEST(CodeObject, DeeplyNestedMetadataDoesNotOverflowTheStack) {
  EXPECT_REFUSED(read_metadata(std::string(1 << 20, '\x91')), "metadata is damaged");
}

TEST(CompressedBundle, EveryVersionAndMethodGivesTheSameCode) {
  const std::string plain = fixture();
  for (int version : {1, 2, 3}) {
    for (Method method : {Method::Zlib, Method::Zstd}) {
      const std::string file = compressed(plain, version, method), joined = file + "next";
      std::vector<CodeObject> found = read_code_objects(file);
      ASSERT_EQ(found.size(), 4U);
      EXPECT_EQ(found[3].bytes, read_code_objects(plain)[3].bytes);
      Bytes rest = joined;
      EXPECT_EQ(take_compressed_bundle(rest, plain.size()), plain);
      EXPECT_EQ(rest, "next");
      for (size_t size = 4; size < file.size(); size += 53) {
        EXPECT_REFUSED(read_code_objects(file.substr(0, size)), "truncated") << size;
      }
    }
  }
}

TEST(CompressedBundle, ItsStatedSizeIsNotTrusted) {
  constexpr size_t kSize = 16;
  const std::string file = compressed(fixture(), 3, Method::Zstd);
  auto stating = [&](uint64_t size) {
    return std::string(file).replace(kSize, 8, reinterpret_cast<const char*>(&size), 8);
  };
  EXPECT_REFUSED(read_code_objects(stating(100)), "over 100 bytes");
  EXPECT_REFUSED(read_code_objects(stating(kMaxCodeBytes)), "not 2147483648");
  EXPECT_REFUSED(read_code_objects(stating(kMaxCodeBytes + 1)), "limit of 2 GiB");
  EXPECT_REFUSED(read_code_objects(compressed(file, 3, Method::Zstd)), "not an AMD GPU code");
  EXPECT_REFUSED(read_code_objects(compressed(fixture(), 2, Method(7))), "method 7");
}

TEST(CodeFile, WhatIsNoFileOrTooLargeIsRefusedUnread) {
  EXPECT_REFUSED(read_code_file(FIXTURES), "folder");
  EXPECT_REFUSED(read_code_file("/dev/zero"), "device");
  const std::string sparse = text(testing::TempDir(), "sparse", getpid());
  std::ofstream(sparse).put('x');
  std::filesystem::resize_file(sparse, kMaxCodeBytes + 1);
  EXPECT_REFUSED(read_code_file(sparse), "limit of 2 GiB");
  std::filesystem::remove(sparse);
}

TEST(CodeObject, ForeignAndTruncatedFilesAreRefused) {
  EXPECT_REFUSED(read_code_objects(""), "empty");
  EXPECT_REFUSED(read_code_objects("#!/bin/sh\n"), "not an AMD GPU code object");
  EXPECT_REFUSED(read_code_objects("BC\xc0\xde...."), "bitcode", "link");
  std::string program = read_code_file("/proc/self/exe");
  EXPECT_REFUSED(read_code_objects(program), "no AMD GPU code");
  std::string file = fixture();
  for (size_t size = 24; size < file.size(); size += 97) {
    EXPECT_REFUSED(read_code_objects(file.substr(0, size)), "truncated") << size;
  }
}

TEST(CodeObject, DamageIsRefusedOrLeavesAValidTable) {
  const std::string file = fixture();
  testing_support::Random random(2);
  int refusals = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string damaged = file;
    size_t start =
        random.pick({size_t{24}, file.find(ELFMAG), file.find("amdhsa."), file.find("himg")});
    damaged[start + random.between(0, 260)] = char(random.bits());
    try {
      for (const CodeObject& code : read_code_objects(damaged)) {
        for (const KernelTable& kernel : code.kernels) EXPECT_NO_THROW(validate(kernel));
      }
    } catch (const Error& error) {
      refusals += error.kind() == ErrorKind::BadCodeObject;
    }
  }
  EXPECT_GT(refusals, 100);
}

TEST(SourceName, DropsTheReturnTypeAndParameters) {
  EXPECT_EQ(source_name("plain"), "plain");
  EXPECT_EQ(source_name("f"), "f");
  EXPECT_EQ(source_name("_Z7nearestPfi"), "nearest");
  EXPECT_EQ(source_name("_ZN2ns4blurILi4EEEvPf"), "ns::blur<4>");
  EXPECT_EQ(source_name("_Z5applyPFvfE"), "apply");
  EXPECT_EQ(source_name("_ZN12_GLOBAL__N_16hiddenEv.intern.1a2b"), "hidden");
  EXPECT_EQ(source_name("_ZN2nsL6hiddenEv"), "ns::hidden");
  EXPECT_EQ(source_name("_Z4blurILi4EEvPf"), "blur<4>");
  EXPECT_EQ(source_name("_Z4eachIZ3runIJifEEvDpT_EUliE_EvT_"),
            "each<run<int, float>(int, float)::{lambda(int)#1}>");
  EXPECT_EQ(source_name("_Z9broken"), "_Z9broken");
}

// Each pair holds two of the one before it, which is substitution `first` to begin with.
std::string doubling_pairs(int count, int first) {
  std::string pairs;
  for (int i = 0; i < count; ++i) {
    const char earlier = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[first + i];
    pairs += text("S0_IS", earlier, "_S", earlier, "_E");
  }
  return pairs;
}

TEST(SourceName, OneThatWouldTakeLongStaysMangled) {
  const auto with_pairs = [](int count) {
    return "_Z1kI4pairIiiE" + doubling_pairs(count, 1) + "Evv";
  };
  EXPECT_EQ(source_name(with_pairs(1)),
            "k<pair<int, int>, pair<pair<int, int>, pair<int, int> > >");
  EXPECT_EQ(source_name(with_pairs(34)), with_pairs(34));
  // The parameters cost nothing.
  EXPECT_EQ(source_name("_Z1kIiEv4pairIiiE" + doubling_pairs(34, 1)), "k<int>");

  // Ten nested expansions of a pack of 200.
  std::string packs = "_Z1kIZ1fIJ" + std::string(200, 'i') + "EEv";
  for (int i = 0; i < 10; ++i) packs += "Dp1aIT_";
  packs += std::string(10, 'E') + "E1bEvv";
  EXPECT_EQ(source_name(packs), packs);
}

TEST(CodeObject, SymbolsThatShareOneLongNameAreRefused) {
  for (const char* path : {FIXTURES "/table_v1.co", FIXTURES "/software_v1.cubin"}) {
    const std::string file = read_code_file(path);
    std::string code(read_code_objects(file).front().bytes);
    const ElfFile elf(read_code_objects(file).front().bytes);
    Elf64_Ehdr header = elf.header();
    std::vector<Elf64_Shdr> sections(elf.sections().begin(), elf.sections().end());
    const auto append = [&](const void* bytes, size_t size) {
      code.resize((code.size() + 7) / 8 * 8);
      return code.append(static_cast<const char*>(bytes), size).size() - size;
    };

    Elf64_Shdr& table = *std::find_if(sections.begin(), sections.end(), [](const Elf64_Shdr& of) {
      return of.sh_type == SHT_SYMTAB;
    });
    Elf64_Sym function = {};
    for (ByteReader reader(elf.section(".symtab")); ELF64_ST_TYPE(function.st_info) != STT_FUNC;) {
      function = reader.read<Elf64_Sym>("a symbol");
    }
    function.st_name = 0;
    const std::vector<Elf64_Sym> symbols(1000, function);
    const std::string name = std::string(10000, 'x') + '\0';
    table.sh_size = symbols.size() * sizeof function;
    table.sh_offset = append(symbols.data(), table.sh_size);
    sections[table.sh_link].sh_size = name.size();
    sections[table.sh_link].sh_offset = append(name.data(), name.size());
    header.e_shoff = append(sections.data(), sections.size() * sizeof table);
    std::memcpy(code.data(), &header, sizeof header);
    EXPECT_REFUSED(read_code_objects(code), "its parts overlap") << path;
  }
}

}  // namespace
}  // namespace hipimage::detail
