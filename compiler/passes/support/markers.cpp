#include "passes/support/markers.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "passes/support/intrinsics.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

constexpr char kSampleReadMarker[] = "hipimage.read_samples";
constexpr char kCommonWordMarker[] = "hipimage.common_word";
constexpr char kCommonWayMarker[] = "hipimage.common_way";
constexpr char kSampleCountMarker[] = "hipimage.sample_count";
constexpr char kConditionMarker[] = "hipimage.condition";

llvm::CallInst* call_marker(llvm::IRBuilder<>& builder, const char* name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*, 4> parameters;
  std::string constraints = "=r";
  for (const llvm::Value* argument : arguments) {
    parameters.push_back(argument->getType());
    constraints += ",r";
  }
  // Without this LLVM 22 assumes that it touches no memory. The call's attributes say which.
  constraints += ",~{memory}";
  llvm::CallInst* call = builder.CreateCall(
      llvm::InlineAsm::get(llvm::FunctionType::get(result, parameters, false), name, constraints,
                           /*hasSideEffects=*/false),
      arguments);
  for (const auto promise : {llvm::Attribute::NoUnwind, llvm::Attribute::WillReturn,
                             llvm::Attribute::NoSync, llvm::Attribute::NoFree}) {
    call->addFnAttr(promise);
  }
  return call;
}

bool is_marker(const llvm::Instruction& instruction, const char* name) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->isInlineAsm() &&
         llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString() == name;
}

}  // namespace

llvm::Value* emit_marker(const Operation& operation) {
  llvm::IRBuilder<> builder(&operation.call());
  if (operation.kind() == OperationKind::ReadSample) {
    llvm::Value* address = builder.CreateBitCast(operation[Operand::Pixel], builder.getInt64Ty());
    const detail::Guarantee guarantee = detail::guarantee_of(
        maker_of(*operation.call().getModule()), operation.type().layout, operation.mode(), 2);
    const bool has_slack = guarantee.slack > 0;
    llvm::CallInst* read = call_marker(
        builder, kSampleReadMarker, builder.getIntNTy(8 * operation.mode()),
        {builder.CreateIntToPtr(address, builder.getPtrTy(kGlobalAddressSpace)),
         operation[Operand::Value], operation[Operand::SampleIndex], builder.getInt1(has_slack)});
    read->setOnlyReadsMemory();
    if (operation.type().kind == abi::Kind::ReadImage) mark_invariant(*read);
    return builder.CreateZExt(read, operation.call().getType());
  }
  const char* marker = operation.kind() == OperationKind::SampleCount ? kSampleCountMarker
                       : operation.kind() == OperationKind::CommonWay ? kCommonWayMarker
                                                                      : kCommonWordMarker;
  std::vector<llvm::Value*> operands{operation[Operand::Value], operation[Operand::CommonValues]};
  if (operation.kind() == OperationKind::CommonWay) operands.push_back(operation[Operand::Mode]);
  llvm::CallInst* hint = call_marker(builder, marker, builder.getInt32Ty(), operands);
  hint->setOnlyAccessesInaccessibleMemory();
  return hint;
}

std::optional<SampleRead> SampleRead::of(llvm::Instruction& instruction) {
  if (!is_marker(instruction, kSampleReadMarker)) return std::nullopt;
  return SampleRead(llvm::cast<llvm::CallInst>(instruction));
}

llvm::CallInst* SampleRead::emit_like(llvm::IRBuilder<>& builder, llvm::Type* result,
                                      llvm::Value* first_sample) const {
  llvm::SmallVector<llvm::Value*, 4> arguments(call_->args());
  arguments[kSampleOperand] = first_sample;
  llvm::CallInst* read = call_marker(builder, kSampleReadMarker, result, arguments);
  read->setOnlyReadsMemory();
  return read;
}

std::optional<Hint> Hint::of(llvm::Instruction& instruction) {
  if (!is_marker(instruction, kCommonWordMarker) && !is_marker(instruction, kCommonWayMarker) &&
      !is_marker(instruction, kSampleCountMarker)) {
    return std::nullopt;
  }
  return Hint(llvm::cast<llvm::CallInst>(instruction));
}

bool Hint::is_sample_count() const { return is_marker(*call_, kSampleCountMarker); }

uint32_t Hint::bits_for_runs() const {
  if (!is_marker(*call_, kCommonWayMarker)) return 0;
  const auto* bits = llvm::dyn_cast<llvm::ConstantInt>(call_->getArgOperand(2));
  return bits != nullptr ? static_cast<uint32_t>(bits->getZExtValue()) : 0;
}

std::vector<llvm::ConstantInt*> Hint::values() const {
  std::vector<llvm::ConstantInt*> values;
  const auto* list = llvm::dyn_cast<llvm::Constant>(call_->getArgOperand(1));
  while (list != nullptr) {
    auto* value = llvm::dyn_cast_or_null<llvm::ConstantInt>(
        list->getAggregateElement(static_cast<unsigned>(values.size())));
    if (value == nullptr || value->isZero()) break;
    values.push_back(value);
  }
  return values;
}

void Hint::replace_with(llvm::Value* value) const {
  call_->replaceAllUsesWith(value);
  call_->eraseFromParent();
}

llvm::Value* hide_condition(llvm::IRBuilder<>& builder, llvm::Value* condition) {
  llvm::CallInst* hidden = call_marker(builder, kConditionMarker, condition->getType(), condition);
  hidden->setDoesNotAccessMemory();
  return hidden;
}

bool uncover_conditions(llvm::Function& function) {
  bool changed = false;
  for (llvm::Instruction& hidden : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!is_marker(hidden, kConditionMarker)) continue;
    hidden.replaceAllUsesWith(hidden.getOperand(0));
    hidden.eraseFromParent();
    changed = true;
  }
  return changed;
}

std::vector<llvm::Function*> functions_with_hints(llvm::Module& module) {
  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module) {
    if (llvm::any_of(llvm::instructions(function), Hint::of)) functions.push_back(&function);
  }
  return functions;
}

}  // namespace hipimage::compiler
