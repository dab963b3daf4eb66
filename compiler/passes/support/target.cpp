#include "passes/support/target.hpp"

#include "passes/support/call_graph.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {

bool is_for_nvidia(const llvm::Module& module) { return triple_of(module).isNVPTX(); }

llvm::StringRef gpu_of(const llvm::Function& function) {
  const llvm::StringRef own = function.getFnAttribute("target-cpu").getValueAsString();
  return own.empty() ? gpu_in_triple(*function.getParent()) : own;
}

bool is_constant_memory(const llvm::Value& pointer) {
  // NVIDIA's kernels have their arguments behind a generic pointer.
  const auto* argument = llvm::dyn_cast<llvm::Argument>(pointer.stripInBoundsOffsets());
  return pointer.getType()->getPointerAddressSpace() == kConstantAddressSpace ||
         (argument != nullptr && argument->hasByValAttr() && argument->onlyReadsMemory() &&
          is_kernel(*argument->getParent()));
}

bool has_target_feature(const llvm::Function& function, llvm::StringRef feature) {
  return function.getFnAttribute("target-features").getValueAsString().contains(feature);
}

bool add_target_feature(llvm::Function& function, llvm::StringRef feature) {
  if (has_target_feature(function, feature)) return false;
  const llvm::StringRef others = function.getFnAttribute("target-features").getValueAsString();
  function.addFnAttr("target-features", (others + (others.empty() ? "" : ",") + feature).str());
  return true;
}

unsigned wave_size_of(const llvm::Function& function) {
  const bool has_wave32 = starts_with(gpu_of(function), "gfx1");
  return has_wave32 && !has_target_feature(function, "+wavefrontsize64") ? 32 : 64;
}

const Target* target_of(const llvm::Function& function) {
  using detail::sampler_words::Encoding;
  static constexpr Target kTargets[] = {
      {"gfx103", Encoding::Gfx10And11, SampleMerging::None, false},
      {"gfx10-3-generic", Encoding::Gfx10And11, SampleMerging::None, false},
      {"gfx110", Encoding::Gfx10And11, SampleMerging::OnRequest, false},
      {"gfx11-generic", Encoding::Gfx10And11, SampleMerging::OnRequest, false},
      {"gfx115", Encoding::Gfx10And11, SampleMerging::Always, false},
      {"gfx120", Encoding::Gfx12, SampleMerging::Always, true},
      {"gfx12-generic", Encoding::Gfx12, SampleMerging::Always, true},
  };
  for (const Target& target : kTargets) {
    if (starts_with(gpu_of(function), target.prefix)) return &target;
  }
  return nullptr;
}

}  // namespace hipimage::compiler
