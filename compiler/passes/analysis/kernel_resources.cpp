#include "passes/analysis/kernel_resources.hpp"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Module.h>

#include <optional>

#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// The packed type of a handle or a pointer to global memory.
std::optional<abi::u32> resource_type(llvm::Type* type) {
  if (type->isPointerTy()) {
    if (type->getPointerAddressSpace() == kSharedAddressSpace) return std::nullopt;
    return abi::pack(
        {abi::Kind::Buffer, abi::Shape::Absent, abi::Layout::Native, abi::Scalar::Any, 0, 0});
  }
  if (!type->isStructTy() || type->getStructNumElements() == 0) return std::nullopt;
  const llvm::Type* last = type->getStructElementType(type->getStructNumElements() - 1);
  if (!last->isArrayTy() || last->getArrayNumElements() != 0) return std::nullopt;
  const llvm::Type* tag = last->getArrayElementType();
  if (!tag->isArrayTy() || !abi::is_tag(tag->getArrayNumElements())) return std::nullopt;
  return static_cast<abi::u32>(tag->getArrayNumElements());
}

// A union has the IR type of one member, so only its name tells that the bytes may be another's.
bool is_union(const llvm::StructType& type) {
  return type.hasName() && starts_with(type.getName(), "union.");
}

// Adds the resources within a member of the last argument. A handle in a union is a plain value,
// since its ID could overwrite another member. A pointer there still counts: buffers are numbered
// again after linking, which may rename types.
void add_members(llvm::Type* type, abi::u32 offset, bool in_union, const llvm::DataLayout& layout,
                 KernelResources& kernel) {
  const std::optional<abi::u32> resource = resource_type(type);
  if (resource && (!in_union || type->isPointerTy())) {
    kernel.add(*resource, kernel.arguments.size() - 1, offset);
  } else if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (unsigned i = 0; i < record->getNumElements(); ++i) {
      const uint64_t member = layout.getStructLayout(record)->getElementOffset(i);
      add_members(record->getElementType(i), offset + member, in_union || is_union(*record), layout,
                  kernel);
    }
  } else if (type->isArrayTy()) {
    const uint64_t stride = layout.getTypeAllocSize(type->getArrayElementType());
    const size_t before = kernel.resources.size();
    for (uint64_t i = 0; i < type->getArrayNumElements(); ++i) {
      add_members(type->getArrayElementType(), offset + i * stride, in_union, layout, kernel);
      if (kernel.resources.size() == before) break;
    }
  } else {
    kernel.arguments.back().flags |= abi::kArgumentHoldsValues;
  }
}

}  // namespace

abi::u32 KernelResources::add(abi::u32 type, abi::u32 argument, abi::u32 offset) {
  const abi::u32 id = next_id_[static_cast<abi::u32>(abi::unpack(type).kind)]++;
  resources.push_back({type, id, argument, offset, 0, {}});
  return resources.size() - 1;
}

llvm::Type* type_in_argument_block(const llvm::Argument& argument) {
  if (argument.hasByRefAttr()) return argument.getParamByRefType();
  return argument.hasByValAttr() ? argument.getParamByValType() : nullptr;
}

KernelResources argument_resources(const llvm::Function& kernel) {
  const llvm::DataLayout& layout = kernel.getParent()->getDataLayout();
  KernelResources result;
  for (const llvm::Argument& argument : kernel.args()) {
    const bool in_place = type_in_argument_block(argument) != nullptr;
    llvm::Type* type = in_place ? type_in_argument_block(argument) : argument.getType();
    const llvm::Align alignment = layout.getValueOrABITypeAlignment(
        in_place ? argument.getParamAlign() : llvm::MaybeAlign(), type);
    const abi::u32 offset = llvm::alignTo(result.argument_bytes, alignment);
    const abi::u32 size = layout.getTypeAllocSize(type);
    result.arguments.push_back({offset, size, 0});
    const size_t first = result.resources.size();
    add_members(type, offset, /*in_union=*/false, layout, result);
    if (type->isPointerTy() && result.resources.size() > first) {
      abi::u32& usage = result.resources.back().usage;
      if (!in_place && argument.hasNoAliasAttr()) usage |= abi::kUsageRestrict;
      if (type->getPointerAddressSpace() == kConstantAddressSpace) usage |= abi::kUsageConstant;
    }
    result.argument_bytes = offset + size;
  }
  return result;
}

}  // namespace hipimage::compiler
