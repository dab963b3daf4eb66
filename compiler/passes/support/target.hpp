// What each family of GPUs with a texture unit can do.
#pragma once

#include <llvm/IR/Function.h>

#include <hipimage/detail/sampler_words.hpp>
#include <hipimage/detail/storage.hpp>

namespace hipimage::compiler {

constexpr unsigned kGlobalAddressSpace = 1;
constexpr unsigned kSharedAddressSpace = 3;
constexpr unsigned kConstantAddressSpace = 4;  // the argument block, and __constant__ memory
constexpr unsigned kPrivateAddressSpace = 5;

enum class SampleMerging {
  None,
  // image_msaa_load ignores the descriptor's swizzle, and no AMD document says that it is otherwise
  // sound. So the user has to ask, and the handle's type has to rule a swizzle out.
  OnRequest,
  Always,
};

struct Target {
  const char* prefix;  // of the GPU's name
  detail::sampler_words::Encoding sampler_encoding;
  SampleMerging merging;
  // Channels left out of a store's mask get copies of the first one, not zeros.
  bool store_repeats_first_channel;
};

bool is_for_nvidia(const llvm::Module& module);

inline detail::GpuMaker maker_of(const llvm::Module& module) {
  return is_for_nvidia(module) ? detail::GpuMaker::Nvidia : detail::GpuMaker::Amd;
}

llvm::StringRef gpu_of(const llvm::Function& function);

// Whether it points to the kernel's arguments, or to __constant__ memory.
bool is_constant_memory(const llvm::Value& pointer);

// A feature is given with its sign, as in "+wavefrontsize64". Adding gives whether it was new.
bool has_target_feature(const llvm::Function& function, llvm::StringRef feature);
bool add_target_feature(llvm::Function& function, llvm::StringRef feature);

unsigned wave_size_of(const llvm::Function& function);

// Null if the function's GPU is not supported.
const Target* target_of(const llvm::Function& function);

}  // namespace hipimage::compiler
