#include "passes/support/operations.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace hipimage::compiler {
namespace {

struct Signature {
  llvm::StringRef name;
  std::vector<Operand> operands;
};

// In the order of OperationKind.
const std::vector<Signature>& signatures() {
  using O = Operand;
  static const std::vector<Signature> kSignatures = {
      {"load", {O::Type, O::Image, O::Position, O::SampleIndex}},
      {"load_level", {O::Type, O::Image, O::Position, O::Level}},
      {"store", {O::Type, O::Image, O::Position, O::SampleIndex, O::Texel}},
      {"atomic", {O::Type, O::Image, O::Position, O::SampleIndex, O::Mode, O::Value, O::Expected}},
      {"sample",
       {O::Type, O::Image, O::Position, O::Sampler, O::SamplerExtra, O::Mode, O::Lod, O::Dx, O::Dy,
        O::Reference, O::Offset}},
      {"query_lod", {O::Type, O::Image, O::Position, O::Sampler, O::SamplerExtra}},
      {"image_id", {O::Id}},
      {"sampler_id", {O::Id, O::Sampler, O::SamplerExtra}},
      {"count", {O::Type, O::Counter, O::Mode}},
      {"note_atomic", {O::Type, O::Image}},
      {"note_sample", {O::Type, O::Image, O::Sampler, O::SamplerExtra, O::Mode}},
      {"read_sample", {O::Type, O::Mode, O::Pixel, O::SampleIndex, O::Value}},
      {"common_word", {O::Value, O::CommonValues}},
      {"common_way", {O::Value, O::CommonValues, O::Mode}},
      {"sample_count", {O::Value, O::CommonValues}},
  };
  return kSignatures;
}

const std::vector<Operand>& operands_of(OperationKind kind) {
  return signatures()[static_cast<size_t>(kind)].operands;
}

unsigned dwords_of(Operand operand) {
  switch (operand) {
    case Operand::Image:
    case Operand::CommonValues:
      return 8;
    case Operand::Position:
    case Operand::Texel:
    case Operand::Sampler:
    case Operand::Dx:
    case Operand::Dy:
      return 4;
    case Operand::Counter:
    case Operand::Pixel:
      return 2;
    default:
      return 1;
  }
}

}  // namespace

std::optional<OperationKind> operation_kind(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  if (!name.consume_front("hipimage.")) return std::nullopt;
  for (size_t i = 0; i < signatures().size(); ++i) {
    if (signatures()[i].name == name) return static_cast<OperationKind>(i);
  }
  return std::nullopt;
}

bool is_traced(OperationKind kind) {
  return kind == OperationKind::Sample || kind == OperationKind::QueryLod ||
         kind == OperationKind::SamplerId || kind == OperationKind::Atomic ||
         kind == OperationKind::Count || kind == OperationKind::NoteAtomic ||
         kind == OperationKind::NoteSample;
}

std::optional<Operation> Operation::of(llvm::Value& value) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr || call->getCalledFunction() == nullptr) return std::nullopt;
  const std::optional<OperationKind> kind = operation_kind(*call->getCalledFunction());
  if (!kind) return std::nullopt;
  return Operation(*call, *kind);
}

bool Operation::is_well_formed() const {
  const std::vector<Operand>& operands = operands_of(kind_);
  return call_->arg_size() == operands.size() && llvm::all_of(operands, [&](Operand operand) {
           const llvm::Value* value = (*this)[operand];
           const bool needs_constant = operand == Operand::Type || operand == Operand::Mode;
           return value->getType()->getPrimitiveSizeInBits() == 32 * dwords_of(operand) &&
                  (!needs_constant || llvm::isa<llvm::ConstantInt>(value));
         });
}

bool Operation::has(Operand operand) const {
  return llvm::is_contained(operands_of(kind_), operand);
}

llvm::Value* Operation::operator[](Operand operand) const {
  const std::vector<Operand>& operands = operands_of(kind_);
  return call_->getArgOperand(llvm::find(operands, operand) - operands.begin());
}

void Operation::keep_only(llvm::ArrayRef<Operand> kept) const {
  for (llvm::Use& argument : call_->args()) {
    if (llvm::is_contained(kept, operands_of(kind_)[argument.getOperandNo()])) continue;
    argument.set(llvm::Constant::getNullValue(argument->getType()));
  }
}

abi::u32 Operation::constant(Operand operand) const {
  return llvm::cast<llvm::ConstantInt>((*this)[operand])->getZExtValue();
}

std::vector<Operation> operations_in(llvm::Module& module) {
  std::vector<Operation> operations;
  for (llvm::Function& function : module) {
    if (!operation_kind(function)) continue;
    for (llvm::User* user : function.users()) {
      if (const auto operation = Operation::of(*user)) operations.push_back(*operation);
    }
  }
  return operations;
}

std::vector<Operation> operations_in(llvm::Function& function) {
  std::vector<Operation> operations;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const auto operation = Operation::of(instruction)) operations.push_back(*operation);
  }
  return operations;
}

void discard_operations(llvm::Module& module) {
  for (const Operation& operation : operations_in(module)) {
    llvm::CallInst& call = operation.call();
    if (!call.use_empty()) call.replaceAllUsesWith(llvm::PoisonValue::get(call.getType()));
    call.eraseFromParent();
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (operation_kind(function) && function.use_empty()) function.eraseFromParent();
  }
}

}  // namespace hipimage::compiler
