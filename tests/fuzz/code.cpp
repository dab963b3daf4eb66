// All that reads stored code. Each input is taken as a file, and as each of the parts inside one.
#include <elf.h>

#include <hipimage/sampler.hpp>

#include "code/code_object.hpp"
#include "code/metadata.hpp"
#include "code/names.hpp"

namespace hipimage::detail {
namespace {

// Does to a table what Bindings and `inspect` rely on being safe.
void use(const KernelTable& kernel) {
  source_name(kernel.symbol);
  std::vector<char> block(kernel.argument_bytes + 1);
  for (const auto& argument : kernel.arguments) {
    std::memset(&block[argument.offset], 0, argument.size);
  }
  for (const auto& resource : kernel.resources) {
    abi::ResourceType type = abi::unpack(resource.type);
    text(name_of(type), name_of(type.kind), name_of(type.shape), value_type_name(type));
    if (resource.argument != abi::kNoArgument) {
      std::memset(&block[resource.offset], 0, bytes_in_argument_block(type.kind));
      continue;
    }
    Sampler::detail_from_words(abi::words_of(resource)).desc();
  }
  for (auto [image, sampler] : kernel.samplings) {
    if (std::max(image, sampler) >= kernel.resources.size()) std::abort();
  }
}

std::vector<KernelTable> as_file(Bytes input) {
  std::vector<KernelTable> kernels;
  for (const CodeObject& code : read_code_objects(input)) {
    if (std::string(code.bytes).rfind(ELFMAG, 0) != 0) std::abort();  // HIP is given a copy
    kernels.insert(kernels.end(), code.kernels.begin(), code.kernels.end());
  }
  return kernels;
}

std::vector<KernelTable> as_metadata(Bytes input) { return read_metadata(input).kernels; }

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  Bytes input(data, size);
  for (auto read : {as_file, as_metadata, read_binding_table}) {
    std::vector<KernelTable> kernels;
    try {
      kernels = read(input);
    } catch (const Error&) {
      continue;  // the only way in which a reader may refuse
    }
    for (const KernelTable& kernel : kernels) use(kernel);
  }
  source_name(std::string(input));
  return 0;
}

}  // namespace
}  // namespace hipimage::detail
