#include "code/code_object.hpp"

#include <algorithm>
#include <map>

#include "code/compressed_bundle.hpp"
#include "code/cuda_code.hpp"
#include "code/elf_file.hpp"
#include "code/loadable.hpp"
#include "code/metadata.hpp"
#include "code/target.hpp"

namespace hipimage::detail {
namespace {

constexpr Bytes kBundleMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr Bytes kBitcodeMagic = "BC\xc0\xde";
constexpr uint32_t kMetadataNote = 32;  // NT_AMDGPU_METADATA

[[noreturn]] void refuse(Bytes bytes) {
  if (bytes.empty()) fail_code("the code is empty");
  if (starts_with(bytes, kBitcodeMagic) || starts_with(bytes, kBundleMagic)) {
    fail_code("the GPU code is still bitcode, as -fgpu-rdc leaves it; link it first");
  }
  fail_code("this is not an AMD GPU code object, an offload bundle or a HIP program");
}

// HIP copies arguments by the metadata, from a block that we lay out by the table.
bool have_same_arguments(const KernelTable& one, const KernelTable& other) {
  return std::equal(one.arguments.begin(), one.arguments.end(), other.arguments.begin(),
                    other.arguments.end(), [](abi::ArgumentRecord a, abi::ArgumentRecord b) {
                      return a.offset == b.offset && a.size == b.size;
                    });
}

CodeObject read_code_object(Bytes bytes) {
  if (!ElfFile::is_elf(bytes)) refuse(bytes);
  ElfFile elf(bytes);
  if (!elf.is_for_amd_gpu()) fail_code("the bundle holds code that is not for an AMD GPU");
  CodeObject code;
  code.bytes = bytes;
  code.version = code_object_version(elf.header());
  std::optional<Bytes> note = elf.note("AMDGPU", kMetadataNote);
  if (!note) fail_code("the code object has no AMDGPU metadata, so HIP cannot load it");
  Metadata metadata = read_metadata(*note);
  code.gpu = metadata.gpu;
  code.features = required_features(elf.header(), code.gpu);
  code.obstacle = check_loadable(elf, metadata.kernels);

  std::map<std::string, KernelTable> tables;
  for (Bytes section : elf.sections(abi::kTableSection)) {
    for (KernelTable& table : read_binding_table(section)) tables.emplace(table.symbol, table);
  }
  code.may_read_hips_objects =
      tables.empty() || elf.section(".dynstr").find(abi::kReadsHipsObjectsSuffix) != Bytes::npos;
  for (KernelTable& kernel : metadata.kernels) {
    auto table = tables.find(kernel.symbol);
    if (table == tables.end()) continue;
    if (!have_same_arguments(kernel, table->second)) {
      fail_code("the code object is damaged: its binding table and its metadata give `",
                kernel.symbol, "` different arguments");
    }
    kernel = std::move(tables.extract(table).mapped());
  }
  code.kernels = std::move(metadata.kernels);
  return code;
}

// Returns the size of the bundle.
uint64_t read_bundle(Bytes bundle, std::vector<CodeObject>& found) {
  ByteReader reader(bundle, kBundleMagic.size());
  uint64_t end = 0;
  for (auto count = reader.read<uint64_t>("the bundle's header"); count > 0; --count) {
    auto offset = reader.read<uint64_t>("a bundle entry");
    auto size = reader.read<uint64_t>("a bundle entry");
    Bytes target = reader.take(reader.read<uint64_t>("a bundle entry"), "a bundle entry's name");
    Bytes code = slice(bundle, offset, size, "a bundled code object");
    // SPIR-V is for HIP to compile on GPUs that the bundle has no code for, and has no images.
    bool is_native = !starts_with(target, "host-") && target.find("-spirv64-") == Bytes::npos;
    if (offset < end && size > 0) fail_code("the bundle is damaged: its entries overlap");
    end = std::max(end, offset + size);
    if (is_native) found.push_back(read_code_object(code));
  }
  return std::max(end, reader.offset());
}

class BundleReader {
 public:
  explicit BundleReader(std::vector<CodeObject>& found) : found_(found) {}

  static bool is_bundle(Bytes bytes) {
    return starts_with(bytes, kBundleMagic) || is_compressed_bundle(bytes);
  }

  // The linker joins the bundles of all source files, with zeros between them.
  void read_all(Bytes bundles) {
    for (size_t start; (start = bundles.find_first_not_of('\0')) != Bytes::npos;) {
      bundles.remove_prefix(start);
      take_one(bundles);
    }
  }

  void take_one(Bytes& bundles) {
    if (!is_bundle(bundles)) refuse(bundles);
    if (!is_compressed_bundle(bundles)) return bundles.remove_prefix(read_bundle(bundles, found_));
    auto bundle = std::make_shared<const std::string>(take_compressed_bundle(bundles, room_));
    room_ -= bundle->size();
    if (!starts_with(*bundle, kBundleMagic)) refuse(*bundle);
    size_t first = found_.size();
    read_bundle(*bundle, found_);
    for (size_t i = first; i < found_.size(); ++i) found_[i].decompressed = bundle;
  }

 private:
  std::vector<CodeObject>& found_;
  uint64_t room_ = kMaxCodeBytes;
};

}  // namespace

std::vector<CodeObject> read_code_objects(Bytes file) {
  if (file.size() > kMaxCodeBytes) fail_too_large("the code");
  std::vector<CodeObject> found = read_cuda_code(file);
  if (!found.empty()) return found;
  BundleReader bundles(found);
  if (BundleReader::is_bundle(file)) {
    bundles.take_one(file);
  } else if (!ElfFile::is_elf(file)) {
    refuse(file);
  } else if (ElfFile elf(file); elf.is_for_amd_gpu()) {
    found.push_back(read_code_object(file));
  } else {
    if (!elf.sections(kBundleMagic).empty()) refuse(kBundleMagic);
    for (Bytes section : elf.sections(".hip_fatbin")) bundles.read_all(section);
  }
  if (found.empty()) {
    fail_code("the file holds no AMD GPU code; build it for a GPU, as with --offload-arch=gfx1201");
  }
  return found;
}

std::vector<CodeObject> read_loaded_code(const void* start) {
  // Only what its headers point to is read.
  Bytes code(static_cast<const char*>(start), kMaxCodeBytes);
  if (!BundleReader::is_bundle(code)) return {read_code_object(code)};
  std::vector<CodeObject> found;
  BundleReader(found).take_one(code);
  return found;
}

}  // namespace hipimage::detail
