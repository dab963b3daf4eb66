#include "passes/support/image_calls.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "passes/support/call_graph.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {

ImageCall image_call_kind(const llvm::Function& intrinsic) {
  static constexpr std::pair<llvm::StringLiteral, ImageCall> kPrefixes[] = {
      {"image.load.", ImageCall::Read},
      {"image.sample.", ImageCall::Read},
      {"image.getlod.", ImageCall::Query},
      {"image.getresinfo.", ImageCall::Query},
      {"image.gather4.", ImageCall::FourTexels},
      {"image.msaa.load.x.", ImageCall::Read},
      {"image.msaa.load.", ImageCall::FourTexels},
      {"image.store.", ImageCall::Write},
      {"image.atomic.", ImageCall::Write},
      {"struct.buffer.load.format.", ImageCall::BufferRead},
      {"struct.buffer.store.format.", ImageCall::Write},
      {"struct.buffer.atomic.", ImageCall::Write},
  };
  llvm::StringRef name = intrinsic.getName();
  if (!intrinsic.isIntrinsic() || !name.consume_front("llvm.amdgcn.")) return ImageCall::None;
  for (const auto& [prefix, kind] : kPrefixes) {
    if (starts_with(name, prefix)) return kind;
  }
  return ImageCall::None;
}

ImageCall image_call_kind(const llvm::CallInst& call) {
  const llvm::Function* callee = call.getCalledFunction();
  return callee != nullptr ? image_call_kind(*callee) : ImageCall::None;
}

ImageCalls image_calls_in(llvm::Module& module) {
  FunctionSet intrinsics;
  FunctionSet callers;
  for (const llvm::Function& function : module) {
    if (image_call_kind(function) == ImageCall::None) continue;
    intrinsics.insert(&function);
    for (const llvm::User* user : function.users()) {
      if (const auto* call = llvm::dyn_cast<llvm::CallInst>(user)) {
        callers.insert(call->getFunction());
      }
    }
  }
  ImageCalls calls;
  for (llvm::Function& function : module) {
    if (!callers.contains(&function)) continue;
    std::vector<llvm::CallInst*>& found = calls[&function];
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && intrinsics.contains(call->getCalledFunction())) found.push_back(call);
    }
  }
  return calls;
}

llvm::SmallVector<llvm::Use*, 2> descriptors_of(llvm::CallInst& call) {
  llvm::SmallVector<llvm::Use*, 2> descriptors;
  const bool starts_with_texel = image_call_kind(call) == ImageCall::Write;
  for (llvm::Use& operand : llvm::drop_begin(call.args(), starts_with_texel ? 1 : 0)) {
    const llvm::Type* type = operand->getType();
    if (type->isVectorTy() && type->isIntOrIntVectorTy(32)) descriptors.push_back(&operand);
  }
  return descriptors;
}

}  // namespace hipimage::compiler
