// Gives OpenCL C kernels our calling convention, if their file includes <hipimage/opencl.h>.
// Needs:  the IR as clang wrote it, in which an image or sampler is a pointer to constant memory.
// Leaves: each such kernel argument a handle in the argument block, and each sampler literal a
//         constant handle. The pointers now point to those, and the header's builtins read them.
//   kernel(ptr image)   =>   kernel(ptr byref(handle) image)

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>

#include <hipimage/detail/sampler_words.hpp>
#include <map>

#include "passes/pass_context.hpp"
#include "passes/support/flatten.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

llvm::StringRef argument_text(const llvm::Argument& argument, llvm::StringRef list) {
  const llvm::MDNode* node = argument.getParent()->getMetadata(list);
  if (node == nullptr || argument.getArgNo() >= node->getNumOperands()) return "";
  const auto* text = llvm::dyn_cast<llvm::MDString>(node->getOperand(argument.getArgNo()));
  return text != nullptr ? text->getString() : "";
}

// Kernels with equal lists share one node, so it is replaced and not changed.
void set_argument_text(llvm::Argument& argument, llvm::StringRef list, llvm::StringRef text) {
  llvm::Function& kernel = *argument.getParent();
  const llvm::MDNode* node = kernel.getMetadata(list);
  if (node == nullptr) return;
  llvm::SmallVector<llvm::Metadata*, 8> items(node->op_begin(), node->op_end());
  items[argument.getArgNo()] = llvm::MDString::get(kernel.getContext(), text);
  kernel.setMetadata(list, llvm::MDNode::get(kernel.getContext(), items));
}

std::optional<abi::ResourceType> opencl_resource_type(const llvm::Argument& argument) {
  llvm::StringRef name = argument_text(argument, "kernel_arg_base_type");
  if (name == "sampler_t") return abi::sampler_type();
  if (!name.consume_back("_t")) return std::nullopt;
  const bool is_depth = name.consume_back("_depth");
  const abi::Shape shape = llvm::StringSwitch<abi::Shape>(name)
                               .Case("image1d", abi::Shape::Image1D)
                               .Case("image1d_array", abi::Shape::Image1DArray)
                               .Case("image1d_buffer", abi::Shape::ImageBuffer)
                               .Case("image2d", abi::Shape::Image2D)
                               .Case("image2d_array", abi::Shape::Image2DArray)
                               .Case("image2d_msaa", abi::Shape::Image2DMS)
                               .Case("image2d_array_msaa", abi::Shape::Image2DMSArray)
                               .Case("image3d", abi::Shape::Image3D)
                               .Default(abi::Shape::Absent);
  if (shape == abi::Shape::Absent) return std::nullopt;
  const abi::Kind kind =
      llvm::StringSwitch<abi::Kind>(argument_text(argument, "kernel_arg_access_qual"))
          .Case("write_only", abi::Kind::WriteImage)
          .Case("read_write", abi::Kind::ReadWriteImage)
          .Default(abi::Kind::ReadImage);
  return abi::ResourceType{
      kind,     shape, abi::Layout::Native, is_depth ? abi::Scalar::Float : abi::Scalar::Any,
      is_depth, 0};
}

void pass_as_handle(llvm::Argument& argument, abi::ResourceType type) {
  llvm::LLVMContext& context = argument.getContext();
  const bool is_sampler = type.kind == abi::Kind::Sampler;
  const size_t bytes = is_sampler ? sizeof(abi::SamplerWords) : sizeof(abi::ImageWords);
  const llvm::Align alignment(is_sampler ? alignof(abi::SamplerWords) : alignof(abi::ImageWords));
  llvm::Type* byte = llvm::Type::getInt8Ty(context);
  llvm::Type* tag = llvm::ArrayType::get(llvm::ArrayType::get(byte, abi::tag_of(type)), 0);
  argument.addAttr(llvm::Attribute::getWithByRefType(
      context, llvm::StructType::get(llvm::ArrayType::get(byte, bytes), tag)));
  argument.addAttr(llvm::Attribute::getWithAlignment(context, alignment));
  // By these names the back end would tell HIP to expect one of OpenCL's own objects.
  set_argument_text(argument, "kernel_arg_type", "hipimage_handle");
  set_argument_text(argument, "kernel_arg_base_type", "hipimage_handle");
  set_argument_text(argument, "kernel_arg_access_qual", "none");
}

void adopt_arguments(PassContext& context, llvm::Function& kernel) {
  for (llvm::Argument& argument : kernel.args()) {
    if (!argument.getType()->isPointerTy() || argument.hasByRefAttr()) continue;
    if (const std::optional<abi::ResourceType> type = opencl_resource_type(argument)) {
      pass_as_handle(argument, *type);
    } else if (argument.getType()->getPointerAddressSpace() == kSharedAddressSpace) {
      context.error(kernel, "takes a local pointer as argument " +
                                llvm::Twine(argument.getArgNo()) +
                                ", which HIP cannot supply. Declare a local array in the kernel");
    }
  }
}

// The words that Sampler's constructor gives for the same description. Absent if it would refuse.
std::optional<abi::SamplerWords> sampler_of_literal(uint64_t literal) {
  namespace field = detail::sampler_words;
  // By CLK_ADDRESS_*: none, clamp to edge, clamp, repeat, mirrored repeat. "None" promises
  // coordinates inside the image, but a linear filter still reaches past the edge from there.
  static constexpr abi::u32 kAddressModes[] = {2, 2, 6, 0, 1};
  constexpr uint64_t kFirstRepeating = 3;
  constexpr uint64_t kLinearFilter = 0x20;
  const bool normalized = (literal & 1) != 0;
  const uint64_t address = literal >> 1 & 7;
  const bool linear = (literal & kLinearFilter) != 0;
  if (address >= (normalized ? std::size(kAddressModes) : kFirstRepeating)) return std::nullopt;

  abi::SamplerWords words;
  for (int axis = 0; axis < 3; ++axis) field::address(axis).set(words, kAddressModes[address]);
  field::unnormalized().set(words, !normalized);
  field::truncate_coordinates().set(words, !linear);
  field::max_lod().set(words, ~0U);
  field::mag_filter().set(words, linear);
  field::min_filter().set(words, linear);
  field::mip_filter().set(words, normalized);
  return words;
}

llvm::GlobalVariable* make_sampler_constant(llvm::Module& module, const abi::SamplerWords& words) {
  llvm::Constant* value =
      llvm::ConstantDataArray::get(module.getContext(), llvm::ArrayRef<abi::u32>(words.words));
  auto* global = new llvm::GlobalVariable(
      module, value->getType(), /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage, value,
      "sampler", nullptr, llvm::GlobalValue::NotThreadLocal, kConstantAddressSpace);
  global->setAlignment(llvm::Align(alignof(abi::SamplerWords)));
  return global;
}

void adopt_sampler_literals(PassContext& context) {
  llvm::Function* translate = context.module().getFunction("__translate_sampler_initializer");
  if (translate == nullptr) return;
  std::map<uint64_t, llvm::GlobalVariable*> constants;
  FunctionSet culprits;
  for (llvm::User* user : llvm::make_early_inc_range(translate->users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr) continue;
    const auto* literal = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
    const auto words = literal ? sampler_of_literal(literal->getZExtValue()) : std::nullopt;
    if (!words) {
      culprits.insert(call->getFunction());
      continue;
    }
    llvm::GlobalVariable*& constant = constants[literal->getZExtValue()];
    if (constant == nullptr) constant = make_sampler_constant(context.module(), *words);
    call->replaceAllUsesWith(constant);
    call->eraseFromParent();
  }
  // LLVM 19's back end crashes at -O0 on a local function that has no caller.
  if (translate->use_empty()) translate->eraseFromParent();
  context.error_at_callers(culprits,
                           "has a sampler whose address mode OpenCL does not define. "
                           "CLK_ADDRESS_REPEAT and CLK_ADDRESS_MIRRORED_REPEAT need "
                           "CLK_NORMALIZED_COORDS_TRUE");
}

// From LLVM 21 on, a kernel calls its body, which other files could call too. There are none.
void hide_bodies_of_kernels(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && starts_with(function.getName(), "__clang_ocl_kern_imp_")) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
}

// A call of a kernel would no longer match its signature.
void inline_called_kernels(llvm::Module& module) {
  llvm::SmallPtrSet<llvm::Function*, 4> callers;
  for (llvm::Function* kernel : kernels_of(module)) {
    for (llvm::User* user : kernel->users()) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user)) callers.insert(call->getFunction());
    }
  }
  for (llvm::Function& function : module) {
    if (callers.contains(&function)) inline_calls(function, is_kernel);
  }
}

}  // namespace

bool adopt_opencl(PassContext& context) {
  llvm::Module& module = context.module();
  llvm::Function* marker = module.getFunction("__hipimage_opencl");
  if (marker == nullptr) return false;
  if (marker->use_empty()) marker->eraseFromParent();
  hide_bodies_of_kernels(module);
  inline_called_kernels(module);
  for (llvm::Function* kernel : kernels_of(module)) adopt_arguments(context, *kernel);
  adopt_sampler_literals(context);
  return true;
}

}  // namespace hipimage::compiler
