// Calls and recognises intrinsics by name, since their overloads vary with the LLVM version.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace hipimage::compiler {

llvm::CallInst* call_intrinsic(llvm::IRBuilder<>& builder, const llvm::Twine& name,
                               llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);

// `name` is without "llvm.amdgcn." and without type suffixes, as in "image.load.2d".
llvm::CallInst* call_amdgcn(llvm::IRBuilder<>& builder, const llvm::Twine& name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);

// The value of an operand that must be a constant.
uint64_t immediate(const llvm::CallInst& call, unsigned operand);

// Of an image or buffer read, whose last operand is its cache policy.
bool is_volatile(const llvm::CallInst& read);

// Whether this is the intrinsic that loads one sample of a 2D or 2D array multisampled image.
bool is_sample_load(const llvm::Function& function);

// On a store that is proven not to reach any image.
constexpr char kApartFromImagesMetadata[] = "hipimage.apart";

// Marks a read of texels that nothing writes during the launch.
void mark_invariant(llvm::CallInst& read);
bool is_invariant(const llvm::CallInst& read);

}  // namespace hipimage::compiler
