// Writes the binding table, which tells the runtime where each ID lies in the argument block.
// Needs:  the abstract operations, for tracing.
// Leaves: a record for every kernel in a variable that linkers keep, and each kernel marked as
//         bound, so that a second run adds nothing.

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/MD5.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <cstring>
#include <hipimage/detail/sampler_words.hpp>

#include "passes/pass_context.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

template <class Record>
void append_records(const std::vector<Record>& records, std::vector<uint32_t>& table) {
  static_assert(sizeof(Record) % 4 == 0);
  if (records.empty()) return;
  const size_t start = table.size();
  table.resize(start + records.size() * sizeof(Record) / 4);
  std::memcpy(&table[start], records.data(), records.size() * sizeof(Record));
}

void append_kernel(llvm::StringRef symbol, const KernelResources& kernel,
                   std::vector<uint32_t>& table) {
  std::vector<uint32_t> body;
  append_records(kernel.arguments, body);
  std::vector<abi::ResourceRecord> resources(kernel.resources.begin(), kernel.resources.end());
  for (abi::ResourceRecord& resource : resources) {
    if (abi::unpack(resource.type).kind <= abi::Kind::ReadWriteImage)
      resource.words[0] = abi::kLevel - abi::kFirstLevel;
  }
  append_records(resources, body);
  append_records(kernel.samplings, body);
  const size_t symbol_start = body.size();
  body.resize(symbol_start + symbol.size() / 4 + 1);
  std::memcpy(&body[symbol_start], symbol.data(), symbol.size());

  abi::KernelRecord header{};
  header.magic = abi::kTableMagic;
  header.version = abi::kTableVersion;
  header.size = sizeof header + 4 * body.size();
  header.argument_count = kernel.arguments.size();
  header.resource_count = kernel.resources.size();
  header.sampling_count = kernel.samplings.size();
  header.symbol_length = symbol.size();
  header.argument_bytes = kernel.argument_bytes;
  append_records(std::vector{header}, table);
  append_records(body, table);
}

// The runtime checks the samplers that are bound; the inline ones can be checked now.
void check_inline_samplers(PassContext& context, const llvm::Function& function,
                           const KernelResources& kernel) {
  for (const abi::ResourceRecord& sampler : kernel.resources) {
    if (sampler.argument != abi::kNoArgument || (sampler.usage & abi::kUsageCompare) == 0) continue;
    if (detail::sampler_words::has_compare().get(abi::words_of(sampler)) == 0) {
      context.error(function, "compares through inline sampler " + llvm::Twine(sampler.id) +
                                  ", which has no compare operation. Set its .compare");
    }
  }
  for (const abi::SamplingRecord& sampling : kernel.samplings) {
    const abi::ResourceRecord& image = kernel.resources[sampling.image];
    const abi::ResourceRecord& sampler = kernel.resources[sampling.sampler];
    if (abi::is_integer(abi::unpack(image.type).scalar) && sampler.argument == abi::kNoArgument &&
        detail::sampler_words::blends(abi::words_of(sampler))) {
      context.error(function, "filters the integers of read_image " + llvm::Twine(image.id) +
                                  " through inline sampler " + llvm::Twine(sampler.id) +
                                  ", which is linear or anisotropic. Use Filter::Nearest");
    }
  }
}

// Slots that one lane has consumed would be handed to another that appends.
void check_counters(PassContext& context, const llvm::Function& function,
                    const KernelResources& kernel) {
  constexpr abi::u32 kBothWays = abi::kUsageIncrements | abi::kUsageDecrements;
  for (const abi::ResourceRecord& counter : kernel.resources) {
    if ((counter.usage & kBothWays) != kBothWays) continue;
    context.error(function, "both increments and decrements counter " + llvm::Twine(counter.id) +
                                " (argument " + llvm::Twine(counter.argument) +
                                "). Use one counter for each direction");
  }
}

// A kernel without handles is HIP's own affair.
void check_argument_bytes(PassContext& context, const llvm::Function& function,
                          const KernelResources& kernel) {
  constexpr abi::u32 kMostArgumentBytes = 4096;
  if (kernel.argument_bytes <= kMostArgumentBytes) return;
  const size_t handles = llvm::count_if(kernel.resources, [](const abi::ResourceRecord& resource) {
    return !is_buffer(resource) && resource.argument != abi::kNoArgument;
  });
  if (handles == 0) return;
  context.error(function, "takes " + llvm::Twine(handles) + " handles in " +
                              llvm::Twine(kernel.argument_bytes) +
                              " bytes of arguments, and the argument block holds " +
                              llvm::Twine(kMostArgumentBytes) +
                              ". Put handles in a device array and pass a pointer to it");
}

bool reads_hips_objects(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) {
    return starts_with(function.getName(), "__ockl_image_") && !function.use_empty();
  });
}

}  // namespace

bool embed_table(PassContext& context) {
  llvm::Module& module = context.module();
  std::vector<uint32_t> table;
  for (llvm::Function* kernel : kernels_of(module)) {
    if (kernel->hasFnAttribute(kBoundAttribute)) continue;
    const KernelResources& resources = context.resources(*kernel);
    check_inline_samplers(context, *kernel, resources);
    check_counters(context, *kernel, resources);
    check_argument_bytes(context, *kernel, resources);
    append_kernel(llvm::GlobalValue::dropLLVMManglingEscape(kernel->getName()), resources, table);
    kernel->addFnAttr(kBoundAttribute);
  }
  if (table.empty()) return false;

  // The back end never marks a section as retained, so only an exported symbol keeps it from
  // --gc-sections. Its name comes from its content, and so differs between files.
  auto* words =
      llvm::cast<llvm::ConstantDataArray>(llvm::ConstantDataArray::get(module.getContext(), table));
  const std::string name = abi::kTableSymbolPrefix +
                           llvm::utohexstr(llvm::MD5Hash(words->getRawDataValues())) +
                           (reads_hips_objects(module) ? abi::kReadsHipsObjectsSuffix : "");
  // PTX has no sections, and only 64 KiB of constant memory, which belong to the program.
  const bool is_ptx = is_for_nvidia(module);
  auto* global = new llvm::GlobalVariable(module, words->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::WeakODRLinkage, words, name, nullptr,
                                          llvm::GlobalValue::NotThreadLocal,
                                          is_ptx ? kGlobalAddressSpace : kConstantAddressSpace);
  if (!is_ptx) {
    global->setVisibility(llvm::GlobalValue::ProtectedVisibility);
    global->setSection(abi::kTableSection);
  }
  global->setAlignment(llvm::Align(4));
  llvm::appendToUsed(module, {global});
  return true;
}

}  // namespace hipimage::compiler
