// Reads stored code: a fixture of each table version, whole and damaged.
#include "code/code_object.hpp"

#include <elf.h>

#include <fstream>

#include "code/names.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace hipimage::detail {
namespace {

std::string fixture() {
  return text(std::ifstream(FIXTURES "/table_v1.co", std::ios::binary).rdbuf());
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
}

TEST(CodeObject, ForeignAndTruncatedFilesAreRefused) {
  EXPECT_REFUSED(read_code_objects(""), "empty");
  EXPECT_REFUSED(read_code_objects("#!/bin/sh\n"), "not an AMD GPU code object");
  EXPECT_REFUSED(read_code_objects("BC\xc0\xde...."), "bitcode", "link");
  std::string program = text(std::ifstream("/proc/self/exe", std::ios::binary).rdbuf());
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
  EXPECT_EQ(source_name("_Z9broken"), "_Z9broken");
}

}  // namespace
}  // namespace hipimage::detail
