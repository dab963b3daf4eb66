#include "passes/pointers/table_usage.hpp"

#include <llvm/IR/Constants.h>

#include <cstring>

#include "passes/analysis/kernel_resources.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {
namespace {

// Gives the record's size, or 0 for one that another version of the passes wrote.
size_t update_record(char* record, size_t available, const BufferUsage& usage) {
  abi::KernelRecord header{};
  if (available < sizeof header) return 0;
  std::memcpy(&header, record, sizeof header);
  const size_t resources = sizeof header + header.argument_count * sizeof(abi::ArgumentRecord);
  const size_t symbol = resources + header.resource_count * sizeof(abi::ResourceRecord) +
                        header.sampling_count * sizeof(abi::SamplingRecord);
  if (header.magic != abi::kTableMagic || header.version != abi::kTableVersion ||
      header.size > available || symbol + header.symbol_length > header.size) {
    return 0;
  }
  const auto kernel = usage.find(llvm::StringRef(record + symbol, header.symbol_length));
  for (size_t i = 0; i < header.resource_count && kernel != usage.end(); ++i) {
    abi::ResourceRecord resource{};
    char* place = record + resources + i * sizeof resource;
    std::memcpy(&resource, place, sizeof resource);
    if (!is_buffer(resource)) continue;
    if (resource.id < kernel->second.size()) resource.usage = kernel->second[resource.id];
    std::memcpy(place, &resource, sizeof resource);
  }
  return header.size;
}

}  // namespace

void record_buffer_usage(llvm::Module& module, const BufferUsage& usage) {
  for (llvm::GlobalVariable& table : module.globals()) {
    if (!starts_with(table.getName(), abi::kTableSymbolPrefix) || !table.hasInitializer()) continue;
    const auto* words = llvm::dyn_cast<llvm::ConstantDataArray>(table.getInitializer());
    if (words == nullptr) continue;
    std::string bytes = words->getRawDataValues().str();
    size_t offset = 0;
    while (const size_t size = update_record(&bytes[offset], bytes.size() - offset, usage)) {
      offset += size;
    }
    table.setInitializer(
        llvm::ConstantDataArray::getRaw(bytes, words->getNumElements(), words->getElementType()));
  }
}

}  // namespace hipimage::compiler
