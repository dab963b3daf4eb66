// The images, samplers and buffers of a kernel, with their IDs: the content of its table record.
#pragma once

#include <llvm/IR/Instructions.h>

#include <hipimage/detail/abi.hpp>
#include <utility>
#include <vector>

namespace hipimage::compiler {

namespace abi = detail::abi;

// A kernel with this attribute has its IDs and its table record already.
constexpr char kBoundAttribute[] = "hipimage-bound";

// On the store that gives a kernel's copy of a handle its ID.
constexpr char kIdStoreMetadata[] = "hipimage.id";

inline bool is_buffer(const abi::ResourceRecord& resource) {
  return abi::unpack(resource.type).kind == abi::Kind::Buffer;
}

struct KernelResources {
  std::vector<abi::ArgumentRecord> arguments;
  std::vector<abi::ResourceRecord> resources;
  std::vector<abi::SamplingRecord> samplings;
  abi::u32 argument_bytes = 0;

  // The calls of Sampler::id() in the kernel's own body that ask about an inline sampler.
  std::vector<std::pair<llvm::CallInst*, abi::u32>> inline_sampler_ids;

  // Appends a resource with the next ID of its kind, and gives its index.
  abi::u32 add(abi::u32 type, abi::u32 argument, abi::u32 offset);

 private:
  abi::u32 next_id_[16] = {};
};

// The struct that a kernel's argument points to in the argument block, or null if it is a value.
llvm::Type* type_in_argument_block(const llvm::Argument& argument);

// What the kernel's signature alone says: every argument, and the resources in them.
KernelResources argument_resources(const llvm::Function& kernel);

}  // namespace hipimage::compiler
