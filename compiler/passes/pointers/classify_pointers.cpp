// Records what each kernel does with each buffer, and hands LLVM and sample merging the proofs.
// Needs:  the binding table. Optimised IR is cheaper to analyse, but any will do.
// Leaves: the buffers' usage in the table; loads that no store reaches marked so, which makes a
//         uniform one a scalar load; and stores that cannot touch an image marked so. What is not
//         proven is untouched.
//   helper(shared); x = weights[i]   =>   helper(shared); x = weights[i] !invariant.load

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <hipimage/detail/pointer_class.hpp>

#include "passes/analysis/load_proofs.hpp"
#include "passes/pass_context.hpp"
#include "passes/pointers/table_usage.hpp"
#include "passes/support/flatten.hpp"
#include "passes/support/intrinsics.hpp"

namespace hipimage::compiler {
namespace {

bool hides_pointers(const llvm::Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    return store->getValueOperand()->getType()->isPointerTy() &&
           llvm::isa<llvm::AllocaInst>(store->getPointerOperand()->stripInBoundsConstantOffsets());
  }
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && !callee->isDeclaration() && !callee->doesNotAccessMemory();
}

// The kernel itself if its pointers are in plain view, and otherwise a flattened copy.
class FlatKernel {
 public:
  explicit FlatKernel(llvm::Function& kernel) : kernel_(kernel) {
    if (!kernel.hasOptNone() && llvm::none_of(llvm::instructions(kernel), hides_pointers)) return;
    llvm::ValueToValueMapTy copy_of;
    copy_ = llvm::CloneFunction(&kernel, copy_of);
    std::vector<std::pair<llvm::WeakVH, llvm::Instruction*>> copies;
    for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
      if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) continue;
      copies.emplace_back(static_cast<llvm::Value*>(copy_of[&instruction]), &instruction);
    }
    copy_of.clear();

    // In proportion to the kernel, so that many kernels around one large helper stay cheap.
    int64_t budget = (kernel.hasOptNone() ? 20000 : 2000) + 8 * kernel.getInstructionCount();
    inline_calls(*copy_, [&](const llvm::Function& callee) {
      return budget >= 0 && !callee.doesNotAccessMemory() &&
             (budget -= callee.getInstructionCount()) >= 0;
    });
    promote_and_fold(*copy_);
    for (const auto& [copied, original] : copies) {
      if (copied != nullptr) originals_[copied] = original;
    }
  }
  FlatKernel(const FlatKernel&) = delete;
  FlatKernel& operator=(const FlatKernel&) = delete;
  ~FlatKernel() {
    if (copy_ != nullptr) copy_->eraseFromParent();
  }

  llvm::Function& function() const { return copy_ != nullptr ? *copy_ : kernel_; }

  // Null for what came from a helper, which other kernels may share.
  llvm::Instruction* original_of(llvm::Instruction& access) const {
    return copy_ != nullptr ? originals_.lookup(&access) : &access;
  }

 private:
  llvm::Function& kernel_;
  llvm::Function* copy_ = nullptr;
  llvm::DenseMap<const llvm::Value*, llvm::Instruction*> originals_;
};

void mark_proofs(const FlatKernel& flat, const BufferAccesses& accesses) {
  llvm::MDNode* flag = llvm::MDNode::get(flat.function().getContext(), {});
  for (const auto& [load, proof] : prove_loads(accesses)) {
    llvm::Instruction* original = flat.original_of(*load);
    if (original == nullptr || proof == LoadProof::None) continue;
    original->setMetadata("amdgpu.noclobber", flag);
    if (proof == LoadProof::Invariant) {
      original->setMetadata(llvm::LLVMContext::MD_invariant_load, flag);
    }
  }
  for (const MemoryAccess& access : accesses.all()) {
    if (!llvm::isa<llvm::StoreInst>(access.instruction) || !accesses.are_exclusive(access.writes)) {
      continue;
    }
    if (llvm::Instruction* original = flat.original_of(*access.instruction)) {
      original->setMetadata(kApartFromImagesMetadata, flag);
    }
  }
}

// OpenCL C lets a kernel call another, whose arguments then are not those of a launch.
bool is_called(const llvm::Function& kernel) {
  return llvm::any_of(kernel.users(),
                      [](const llvm::User* user) { return llvm::isa<llvm::CallBase>(user); });
}

}  // namespace

bool classify_pointers(PassContext& context) {
  BufferUsage usage;
  for (llvm::Function* kernel : kernels_of(context.module())) {
    const KernelResources resources = argument_resources(*kernel);
    if (llvm::none_of(resources.resources, is_buffer)) continue;
    const FlatKernel flat(*kernel);
    const BufferAccesses accesses(flat.function(), resources);
    usage[llvm::GlobalValue::dropLLVMManglingEscape(kernel->getName())] = accesses.usage();
    if (!kernel->hasOptNone() && !is_called(*kernel)) mark_proofs(flat, accesses);
  }
  record_buffer_usage(context.module(), usage);
  return !usage.empty();
}

bool print_pointers(PassContext& context) {
  for (llvm::Function* kernel : kernels_of(context.module())) {
    const FlatKernel flat(*kernel);
    const BufferAccesses accesses(flat.function(), argument_resources(*kernel));
    llvm::outs() << "kernel " << kernel->getName() << '\n';
    for (const auto& usage : llvm::enumerate(accesses.usage())) {
      llvm::outs() << "  buffer " << usage.index() << ": "
                   << detail::pointer_class_name(usage.value()) << '\n';
    }
    for (const auto& [load, proof] : prove_loads(accesses)) {
      constexpr const char* kProofNames[] = {"unproven", "unclobbered", "invariant"};
      llvm::outs() << "  %" << load->getName() << ": " << kProofNames[static_cast<int>(proof)]
                   << '\n';
    }
  }
  return false;
}

}  // namespace hipimage::compiler
