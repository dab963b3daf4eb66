// Typed views of the abstract operations that <hipimage/detail/operations.hpp> declares.
#pragma once

#include <llvm/IR/Instructions.h>

#include <hipimage/detail/operations.hpp>
#include <optional>
#include <vector>

namespace hipimage::compiler {

namespace abi = detail::abi;
namespace op = detail::op;

enum class OperationKind {
  Load,
  LoadLevel,
  Store,
  Atomic,
  Sample,
  QueryLod,
  ImageId,
  SamplerId,
  Count,
  NoteAtomic,
  NoteSample,
  ReadSample,
  CommonWord,
  CommonWay,
  SampleCount,
};

enum class Operand {
  Type,
  Image,
  Position,
  SampleIndex,
  Level,
  Texel,
  Mode,
  Value,
  Expected,
  Sampler,
  SamplerExtra,
  Lod,
  Dx,
  Dy,
  Reference,
  Offset,
  Id,
  Counter,
  Pixel,
  CommonValues,
};

std::optional<OperationKind> operation_kind(const llvm::Function& function);

// Whether the binding table has something to say about it.
bool is_traced(OperationKind kind);

class Operation {
 public:
  static std::optional<Operation> of(llvm::Value& value);

  llvm::CallInst& call() const { return *call_; }
  OperationKind kind() const { return kind_; }

  // Whether the call has the operands that this version of the header passes.
  bool is_well_formed() const;

  // Whether it only tells the binding table of an access that software makes.
  bool is_note() const {
    return kind_ == OperationKind::NoteAtomic || kind_ == OperationKind::NoteSample;
  }
  // Whether it becomes one of support/markers.hpp.
  bool is_marker() const { return kind_ >= OperationKind::ReadSample; }
  bool is_atomic() const {
    return kind_ == OperationKind::Atomic || kind_ == OperationKind::NoteAtomic;
  }
  bool is_sample() const {
    return kind_ == OperationKind::Sample || kind_ == OperationKind::NoteSample;
  }

  // The rest need a well-formed call.
  bool has(Operand operand) const;
  llvm::Value* operator[](Operand operand) const;
  abi::ResourceType type() const { return abi::unpack(constant(Operand::Type)); }
  abi::u32 mode() const { return has(Operand::Mode) ? constant(Operand::Mode) : 0; }
  // Sets the other operands to zero.
  void keep_only(llvm::ArrayRef<Operand> kept) const;

 private:
  Operation(llvm::CallInst& call, OperationKind kind) : call_(&call), kind_(kind) {}
  abi::u32 constant(Operand operand) const;

  llvm::CallInst* call_;
  OperationKind kind_;
};

std::vector<Operation> operations_in(llvm::Module& module);
std::vector<Operation> operations_in(llvm::Function& function);

// Removes every operation, with poison for its result, and then their declarations.
void discard_operations(llvm::Module& module);

}  // namespace hipimage::compiler
