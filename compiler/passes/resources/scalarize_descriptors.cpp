// Spares a descriptor that is chosen at run time the waterfall loop, if all lanes choose alike.
// Needs:  optimised IR, with samples merged.
// Leaves: each such descriptor read from the first lane. The back end builds a loop around every
//         image instruction whose descriptor lies in vector registers, whether or not lanes differ,
//         and one from writable or shared memory does lie there.
//   load(images[block], p)   =>   load(readfirstlane(images[block]), p)

#include <llvm/Support/raw_ostream.h>

#include "passes/analysis/uniformity.hpp"
#include "passes/analysis/used_elements.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/remarks.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// Whether it is made of constants and fixed places in the argument block, as a traced one is.
bool is_fixed_descriptor(const llvm::Value* value, int depth = 24) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(value)) {
    return load->getPointerAddressSpace() == kConstantAddressSpace &&
           !llvm::isa<llvm::Instruction>(load->getPointerOperand()->stripInBoundsConstantOffsets());
  }
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr) return true;
  return depth > 0 &&
         llvm::isa<llvm::InsertElementInst, llvm::ExtractElementInst, llvm::ShuffleVectorInst,
                   llvm::BitCastInst, llvm::BinaryOperator>(instruction) &&
         llvm::all_of(instruction->operands(), [&](const llvm::Value* operand) {
           return is_fixed_descriptor(operand, depth - 2);
         });
}

std::vector<llvm::Use*> chosen_descriptors(llvm::ArrayRef<llvm::CallInst*> calls) {
  std::vector<llvm::Use*> chosen;
  for (llvm::CallInst* call : calls) {
    for (llvm::Use* descriptor : descriptors_of(*call)) {
      if (!is_fixed_descriptor(descriptor->get())) chosen.push_back(descriptor);
    }
  }
  return chosen;
}

llvm::Value* read_first_lane(llvm::Value* descriptor, llvm::Instruction& before) {
  llvm::IRBuilder<> builder(&before);
  llvm::Value* result = llvm::PoisonValue::get(descriptor->getType());
  for (unsigned i = 0; i < element_count(*descriptor->getType()); ++i) {
    llvm::Value* dword = builder.CreateExtractElement(descriptor, i);
    dword = call_amdgcn(builder, "readfirstlane", dword->getType(), {dword});
    result = builder.CreateInsertElement(result, dword, i);
  }
  return result;
}

bool scalarize_in(llvm::Function& kernel, llvm::ArrayRef<llvm::Use*> chosen) {
  const Uniformity uniformity(kernel);
  llvm::DenseMap<std::pair<llvm::Value*, llvm::BasicBlock*>, llvm::Value*> scalars;
  for (llvm::Use* descriptor : chosen) {
    auto& call = *llvm::cast<llvm::Instruction>(descriptor->getUser());
    if (!uniformity.is_uniform(*descriptor)) {
      remark(Remark::Missed, "Waterfall", call,
             "the handle may differ between lanes, so this repeats for each one that a wave holds");
      continue;
    }
    llvm::Value*& scalar = scalars[{descriptor->get(), call.getParent()}];
    if (scalar == nullptr) scalar = read_first_lane(descriptor->get(), call);
    descriptor->set(scalar);
  }
  return !scalars.empty();
}

}  // namespace

bool scalarize_descriptors(PassContext& context) {
  bool changed = false;
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    if (!is_kernel(*function) || function->hasOptNone()) continue;
    const std::vector<llvm::Use*> chosen = chosen_descriptors(calls);
    if (!chosen.empty()) changed |= scalarize_in(*function, chosen);
  }
  return changed;
}

bool print_uniformity(PassContext& context) {
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    if (!is_kernel(*function)) continue;
    const Uniformity uniformity(*function);
    for (const llvm::Use* descriptor : chosen_descriptors(calls)) {
      llvm::outs() << function->getName() << ": %" << descriptor->get()->getName()
                   << (uniformity.is_uniform(*descriptor) ? " is uniform\n" : " may differ\n");
    }
  }
  return false;
}

}  // namespace hipimage::compiler
