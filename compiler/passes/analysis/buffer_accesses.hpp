// Follows each buffer argument of a kernel to the instructions that read and write through it.
//
// It sees through address arithmetic, selects and phis. Calls and stack slots hide a pointer, so
// whoever wants more gives it a flattened kernel.
#pragma once

#include <llvm/ADT/SmallBitVector.h>

#include "passes/analysis/kernel_resources.hpp"

namespace hipimage::compiler {

// A bit for each buffer, by its ID, and a last one for global memory reached in any other way.
using BufferSet = llvm::SmallBitVector;

struct MemoryAccess {
  llvm::Instruction* instruction;
  BufferSet reads;
  BufferSet writes;
  // A barrier, fence or the like, after which what other threads wrote may be seen.
  bool synchronizes = false;
};

class BufferAccesses {
 public:
  BufferAccesses(llvm::Function& kernel, const KernelResources& resources);

  // In the kernel's order. Shared, private and constant memory are left out.
  const std::vector<MemoryAccess>& all() const { return accesses_; }

  // abi::ResourceRecord::usage, by buffer ID.
  const std::vector<abi::u32>& usage() const { return usage_; }

  BufferSet no_buffers() const { return BufferSet(usage_.size() + 1); }
  const BufferSet& written() const { return written_; }

  // All whose memory may change by writes through `written`.
  BufferSet overlapping(const BufferSet& written) const;

  // Whether these are all __restrict__, and no pointer to them was lost from sight.
  bool are_exclusive(const BufferSet& buffers) const;

 private:
  unsigned other() const { return usage_.size(); }
  void find_roots(llvm::Argument& argument, const KernelResources& resources);
  void propagate(llvm::Function& kernel);
  void note_escapes(const llvm::Instruction& instruction);
  void note_access(llvm::Instruction& instruction);
  void note_call(llvm::CallBase& call, MemoryAccess& access);
  BufferSet targets_of(const llvm::Value* pointer) const;
  BufferSet use(const llvm::Value* pointer, abi::u32 how);
  void add_usage(const BufferSet& buffers, abi::u32 bits);

  std::vector<abi::u32> usage_;
  BufferSet unrestricted_;
  BufferSet escaped_;
  BufferSet written_;
  llvm::DenseMap<const llvm::Value*, BufferSet> targets_;
  std::vector<MemoryAccess> accesses_;
};

}  // namespace hipimage::compiler
