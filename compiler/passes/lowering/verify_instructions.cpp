// Refuses image instructions that LLVM would crash on, or emit although they cannot work.
// check_targets runs before inlining, while a program's own intrinsics can be told from those in
// the device libraries. verify_instructions runs last, and so also checks what our passes made.
// Leaves: the module unchanged, or an error at each kernel that reaches such an instruction.

#include <map>

#include "passes/analysis/used_elements.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// Each check gives the problem, or nothing.
using InstructionCheck = std::string (*)(const llvm::CallInst&);

bool calls_intrinsic(const llvm::CallInst& call, const char* prefix) {
  return starts_with(call.getCalledFunction()->getName(), std::string("llvm.amdgcn.") + prefix);
}

std::string missing_from_target(const llvm::CallInst& call) {
  constexpr const char* kWithoutTextureUnit[] = {"gfx94", "gfx95", "gfx9-4-", "gfx125", "gfx12-5-"};
  const llvm::StringRef gpu = gpu_of(*call.getFunction());
  if (is_device_library(*call.getFunction()) || !calls_intrinsic(call, "image.")) return "";
  if (llvm::any_of(kWithoutTextureUnit, [&](const char* name) { return starts_with(gpu, name); })) {
    return "uses an image instruction, and " + gpu.str() +
           " has no texture unit. Build it for a Radeon, or read the texels through a pointer";
  }
  const bool is_before_gfx11 = starts_with(gpu, "gfx9") || starts_with(gpu, "gfx10");
  if (is_before_gfx11 && calls_intrinsic(call, "image.msaa.load.2d")) {
    return "uses image_msaa_load, which " + gpu.str() +
           " lacks. Load each sample; the loads are merged on GPUs that can";
  }
  return "";
}

std::string malformed_mask(const llvm::CallInst& call) {
  if (image_call_kind(call) != ImageCall::FourTexels) return "";
  if (!llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->getValue().isPowerOf2()) {
    return "has a gather or image_msaa_load whose mask does not name exactly one channel. Use one "
           "instruction for each channel";
  }
  llvm::Type* result = call.getType();
  if (element_count(*(result->isStructTy() ? result->getStructElementType(0) : result)) < 4) {
    return "has a gather or image_msaa_load with fewer than four results. Declare it with a "
           "vector of four";
  }
  return "";
}

bool report_instructions(PassContext& context, InstructionCheck check) {
  std::map<std::string, FunctionSet> culprits;
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    for (llvm::CallInst* call : calls) {
      const std::string problem = check(*call);
      if (problem.empty()) continue;
      culprits[problem].insert(function);
      // clang goes on to the back end after an error.
      if (!call->use_empty()) call->replaceAllUsesWith(llvm::PoisonValue::get(call->getType()));
      call->eraseFromParent();
    }
  }
  for (const auto& [problem, functions] : culprits) context.error_at_callers(functions, problem);
  return !culprits.empty();
}

}  // namespace

bool check_targets(PassContext& context) {
  return report_instructions(context, missing_from_target);
}

bool verify_instructions(PassContext& context) {
  return report_instructions(context, malformed_mask);
}

}  // namespace hipimage::compiler
