// Reads the sizes, address and pitches of a software image with one scalar load.
// Needs:  optimised IR for an AMD GPU, whose back end would load each field in the block that uses
//         it, and wait for it there.
// Leaves: kernels with more than kMostImages such arguments unchanged, since scalar registers are
//         scarcer to them than loads.
//   w = image.width; ... p = image.address   =>   f = image[32..96); w = f[0]; ... p = f[8..10)

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <cstddef>

#include "passes/pass_context.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

constexpr size_t kMostImages = 4;
constexpr size_t kFewestLoads = 3;
constexpr int64_t kFirstField = offsetof(abi::ImageWords, width);
constexpr int64_t kFieldDwords = (sizeof(abi::ImageWords) - kFirstField) / 4;

struct FieldLoad {
  llvm::LoadInst* load;
  unsigned first_dword;
  unsigned dwords;
};

std::vector<FieldLoad> loads_of_fields(llvm::Argument& argument, int64_t fields) {
  const llvm::DataLayout& layout = argument.getParent()->getParent()->getDataLayout();
  std::vector<FieldLoad> loads;
  for (llvm::Instruction& instruction : llvm::instructions(argument.getParent())) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (load == nullptr || !load->isSimple() || !load->getType()->isIntOrIntVectorTy() ||
        load->getPointerAddressSpace() != kConstantAddressSpace) {
      continue;
    }
    llvm::APInt offset(64, 0);
    if (load->getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true) !=
        &argument) {
      continue;
    }
    const int64_t place = offset.getSExtValue() - fields;
    const unsigned bits = load->getType()->getPrimitiveSizeInBits();
    if (place >= 0 && place % 4 == 0 && bits % 32 == 0 && place / 4 + bits / 32 <= kFieldDwords) {
      loads.push_back({load, static_cast<unsigned>(place / 4), bits / 32});
    }
  }
  return loads;
}

bool gather(llvm::Argument& argument, int64_t fields) {
  const std::vector<FieldLoad> loads = loads_of_fields(argument, fields);
  if (loads.size() < kFewestLoads) return false;
  llvm::IRBuilder<> builder(&*argument.getParent()->getEntryBlock().getFirstInsertionPt());
  llvm::Value* all = builder.CreateAlignedLoad(
      llvm::FixedVectorType::get(builder.getInt64Ty(), kFieldDwords / 2),
      builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &argument, fields),
      llvm::commonAlignment(argument.getParamAlign().valueOrOne(), fields));
  for (const auto& [load, first_dword, dwords] : loads) {
    builder.SetInsertPoint(load);
    // Two dwords that are taken apart would be moved to vector registers one by one.
    llvm::Value* part = nullptr;
    if (dwords == 2 && first_dword % 2 == 0) {
      part = builder.CreateExtractElement(all, first_dword / 2);
    } else {
      part = builder.CreateShuffleVector(
          builder.CreateBitCast(all,
                                llvm::FixedVectorType::get(builder.getInt32Ty(), kFieldDwords)),
          llvm::createSequentialMask(first_dword, dwords, 0));
    }
    load->replaceAllUsesWith(builder.CreateBitCast(part, load->getType()));
    load->eraseFromParent();
  }
  return true;
}

}  // namespace

bool gather_arguments(PassContext& context) {
  bool changed = false;
  for (llvm::Function* kernel : kernels_of(context.module())) {
    if (kernel->hasOptNone()) continue;
    KernelResources signature = argument_resources(*kernel);
    llvm::erase_if(signature.resources, [&](const abi::ResourceRecord& resource) {
      const abi::ResourceType type = abi::unpack(resource.type);
      return type.shape == abi::Shape::Absent ||
             (type.layout == abi::Layout::Native && target_of(*kernel) != nullptr);
    });
    if (signature.resources.size() > kMostImages) continue;
    for (const abi::ResourceRecord& image : signature.resources) {
      changed |= gather(*kernel->getArg(image.argument),
                        image.offset - signature.arguments[image.argument].offset + kFirstField);
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
