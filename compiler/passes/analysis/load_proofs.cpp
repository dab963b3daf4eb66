#include "passes/analysis/load_proofs.hpp"

#include <llvm/IR/CFG.h>

namespace hipimage::compiler {
namespace {

// For each access, what may have been written on some path to it. An access that synchronises
// counts as writing `published` too.
std::vector<BufferSet> written_before(const BufferAccesses& accesses, const BufferSet& published) {
  const auto writes_of = [&](const MemoryAccess& access) {
    return access.synchronizes ? access.writes | published : access.writes;
  };
  llvm::DenseMap<const llvm::BasicBlock*, BufferSet> at_start;
  const auto known_at = [&](const llvm::BasicBlock* block) -> BufferSet& {
    return at_start.try_emplace(block, accesses.no_buffers()).first->second;
  };
  std::vector<std::pair<const llvm::BasicBlock*, BufferSet>> leaving;
  for (const MemoryAccess& access : accesses.all()) {
    leaving.emplace_back(access.instruction->getParent(), writes_of(access));
  }
  while (!leaving.empty()) {
    const auto [block, writes] = std::move(leaving.back());
    leaving.pop_back();
    for (const llvm::BasicBlock* successor : llvm::successors(block)) {
      BufferSet& known = known_at(successor);
      if ((known | writes) == known) continue;
      known |= writes;
      leaving.emplace_back(successor, known);
    }
  }

  std::vector<BufferSet> before;
  for (const MemoryAccess& access : accesses.all()) {
    BufferSet& so_far = known_at(access.instruction->getParent());
    before.push_back(so_far);
    so_far |= writes_of(access);
  }
  return before;
}

// What a thread may have written by the time it meets others, who may have come by any other path.
BufferSet published_writes(const BufferAccesses& accesses) {
  BufferSet published = accesses.no_buffers();
  const std::vector<BufferSet> before = written_before(accesses, published);
  for (size_t i = 0; i < before.size(); ++i) {
    if (accesses.all()[i].synchronizes) published |= before[i] | accesses.all()[i].writes;
  }
  return published;
}

}  // namespace

std::vector<std::pair<llvm::LoadInst*, LoadProof>> prove_loads(const BufferAccesses& accesses) {
  const std::vector<BufferSet> before = written_before(accesses, published_writes(accesses));
  const BufferSet ever_changed = accesses.overlapping(accesses.written());
  std::vector<std::pair<llvm::LoadInst*, LoadProof>> proofs;
  for (size_t i = 0; i < before.size(); ++i) {
    const MemoryAccess& access = accesses.all()[i];
    auto* load = llvm::dyn_cast<llvm::LoadInst>(access.instruction);
    if (load == nullptr || !load->isSimple() || access.reads.back()) continue;
    if (!ever_changed.anyCommon(access.reads)) {
      proofs.emplace_back(load, LoadProof::Invariant);
    } else {
      const bool is_reached = accesses.overlapping(before[i]).anyCommon(access.reads);
      proofs.emplace_back(load, is_reached ? LoadProof::None : LoadProof::Unclobbered);
    }
  }
  return proofs;
}

}  // namespace hipimage::compiler
