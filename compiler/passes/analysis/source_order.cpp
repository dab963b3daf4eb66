#include "passes/analysis/source_order.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace hipimage::compiler {
namespace {

constexpr char kPlaceMetadata[] = "hipimage.place";

uint64_t place_in_source(const llvm::Instruction& call) {
  const llvm::MDNode* node = call.getMetadata(kPlaceMetadata);
  return node ? llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue() : 0;
}

void set_place_in_source(llvm::Instruction& call, uint64_t place) {
  llvm::LLVMContext& context = call.getContext();
  llvm::Constant* number = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), place);
  call.setMetadata(kPlaceMetadata,
                   llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(number)));
}

}  // namespace

// The low half of a place is left for the operations of the callee.
void mark_source_order(llvm::Function& copy) {
  uint64_t calls = 0;
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    if (llvm::isa<llvm::CallBase>(instruction)) set_place_in_source(instruction, calls++ << 32);
  }
}

void inline_in_source_order(llvm::CallBase& call, llvm::Function& summary) {
  const uint64_t place = place_in_source(call);
  llvm::Function* original = call.getCalledFunction();
  call.setCalledFunction(&summary);
  llvm::InlineFunctionInfo info;
  if (!llvm::InlineFunction(call, info).isSuccess()) return call.setCalledFunction(original);
  for (llvm::CallBase* inner : info.InlinedCallSites) {
    set_place_in_source(*inner, place + place_in_source(*inner));
  }
}

std::vector<Operation> operations_in_source_order(llvm::Function& copy) {
  std::vector<Operation> operations = operations_in(copy);
  llvm::stable_sort(operations, [](const Operation& one, const Operation& other) {
    return place_in_source(one.call()) < place_in_source(other.call());
  });
  for (size_t i = 0; i < operations.size(); ++i) set_place_in_source(operations[i].call(), i);
  return operations;
}

}  // namespace hipimage::compiler
