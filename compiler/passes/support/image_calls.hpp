// Finds and classifies the calls of the texture unit's intrinsics in lowered IR.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace hipimage::compiler {

enum class ImageCall {
  None,
  Read,        // a load or sample; its first operand has a bit for each channel of the result
  Query,       // of a size or a level of detail, with the same kind of mask
  FourTexels,  // a gather or image_msaa_load, whose mask picks one channel for all four results
  BufferRead,  // formatted; its result type says how many leading channels it fetches
  Write,       // a store or an atomic
};

ImageCall image_call_kind(const llvm::Function& intrinsic);
ImageCall image_call_kind(const llvm::CallInst& call);

// Each function that has such calls, in the module's order, with its calls in their order.
using ImageCalls = llvm::MapVector<llvm::Function*, std::vector<llvm::CallInst*>>;
ImageCalls image_calls_in(llvm::Module& module);

// The operands that must be in scalar registers: the image's or buffer's, and the sampler's.
llvm::SmallVector<llvm::Use*, 2> descriptors_of(llvm::CallInst& call);

}  // namespace hipimage::compiler
