// Makes each load, sample and query fetch only the channels that are used.
// Needs:  optimised IR. LLVM has narrowed the reads whose results go straight to their uses; this
//         also sees through loops, selects and vector arithmetic with several users.
// Leaves: no read with an unused channel, and none that is unused. Gathers and image_msaa_load,
//         whose mask picks one channel of four texels, and reads with a status word are untouched.
//   sum = phi(0, sum + load(0xf, p));  use(sum.y, sum.w)   =>   ... load(0xa, p) ...

#include <llvm/Support/raw_ostream.h>

#include "passes/analysis/used_elements.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/remarks.hpp"

namespace hipimage::compiler {
namespace {

constexpr unsigned kAllChannels = 0xf;

bool is_buffer_read(const llvm::CallInst& read) {
  return image_call_kind(read) == ImageCall::BufferRead;
}

// Null if it can be.
const char* why_not_shrinkable(const llvm::CallInst& read) {
  if (read.getType()->isStructTy()) return "its status word follows the last channel";
  if (image_call_kind(read) == ImageCall::FourTexels) {
    return "it returns one channel of four texels, whichever of them are used";
  }
  if (read.mayHaveSideEffects() || is_volatile(read)) return "it is volatile";
  return element_count(*read.getType()) > 4 ? "its result has more than four elements" : nullptr;
}

// The channel that each element of the result holds. Elements past these are undefined.
llvm::SmallVector<unsigned, 4> channels_of_elements(const llvm::CallInst& read) {
  const unsigned mask = is_buffer_read(read) ? kAllChannels : immediate(read, 0);
  llvm::SmallVector<unsigned, 4> channels;
  for (unsigned channel = 0; channel < 4; ++channel) {
    if ((mask >> channel & 1) != 0 && channels.size() < element_count(*read.getType())) {
      channels.push_back(channel);
    }
  }
  return channels;
}

unsigned channels_in(const llvm::CallInst& read, unsigned elements) {
  unsigned mask = 0;
  for (const auto& channel : llvm::enumerate(channels_of_elements(read))) {
    if ((elements >> channel.index() & 1) != 0) mask |= 1U << channel.value();
  }
  // A buffer load has no mask, only a length.
  return is_buffer_read(read) ? llvm::NextPowerOf2(mask) - 1 : mask;
}

// Gives the narrower read.
llvm::CallInst* narrow_read(llvm::CallInst& read, unsigned mask) {
  llvm::SmallVector<unsigned, 4> kept;
  for (const auto& channel : llvm::enumerate(channels_of_elements(read))) {
    if ((mask >> channel.value() & 1) != 0) kept.push_back(channel.index());
  }
  llvm::IRBuilder<> builder(&read);
  llvm::Type* type = read.getType()->getScalarType();
  if (kept.size() > 1) type = llvm::FixedVectorType::get(type, kept.size());
  llvm::SmallVector<llvm::Value*, 16> arguments(read.args());
  if (!is_buffer_read(read)) arguments[0] = builder.getInt32(mask);

  llvm::StringRef name = llvm::Intrinsic::getBaseName(read.getIntrinsicID());
  name.consume_front("llvm.amdgcn.");
  llvm::CallInst* narrower = call_amdgcn(builder, name, type, arguments);
  narrower->copyMetadata(read);
  narrower->setAttributes(read.getAttributes().removeAttributesAtIndex(
      read.getContext(), llvm::AttributeList::ReturnIndex));

  llvm::Value* result = llvm::UndefValue::get(read.getType());
  for (unsigned i = 0; i < kept.size(); ++i) {
    llvm::Value* value = kept.size() > 1 ? builder.CreateExtractElement(narrower, i) : narrower;
    result = builder.CreateInsertElement(result, value, kept[i]);
  }
  narrower->takeName(&read);
  read.replaceAllUsesWith(result);
  read.eraseFromParent();
  return narrower;
}

bool shrink_read(llvm::CallInst& read, unsigned used_elements) {
  const unsigned fetched = channels_in(read, kAllChannels);
  const unsigned needed = channels_in(read, used_elements);
  if (used_elements == 0) {
    remark(Remark::Done, "Shrunk", read, "removed an image read whose result is not used");
    read.replaceAllUsesWith(llvm::UndefValue::get(read.getType()));
    read.eraseFromParent();
    return true;
  }
  if (needed == 0) return false;
  const llvm::CallInst& kept = needed != fetched ? *narrow_read(read, needed) : read;
  if (needed == kAllChannels) {
    remark(Remark::Missed, "NotShrunk", kept, "image read not shrunk: all four channels are used");
  } else if (wants_remarks(*kept.getFunction())) {
    remark(Remark::Done, "Shrunk", kept, "image read fetches only " + channel_names(needed));
  }
  return needed != fetched;
}

std::vector<llvm::CallInst*> shrinkable_reads(llvm::ArrayRef<llvm::CallInst*> calls) {
  std::vector<llvm::CallInst*> reads;
  for (llvm::CallInst* call : calls) {
    if (image_call_kind(*call) == ImageCall::Write) continue;
    if (const char* reason = why_not_shrinkable(*call)) {
      remark(Remark::Missed, "NotShrunk", *call, llvm::Twine("image read not shrunk: ") + reason);
    } else {
      reads.push_back(call);
    }
  }
  return reads;
}

}  // namespace

bool shrink_channels(PassContext& context) {
  bool changed = false;
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    if (function->hasOptNone()) continue;
    const std::vector<llvm::CallInst*> reads = shrinkable_reads(calls);
    const UsedElements used(reads);
    for (llvm::CallInst* read : reads) changed |= shrink_read(*read, used.of(*read));
  }
  return changed;
}

bool print_channels(PassContext& context) {
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    const std::vector<llvm::CallInst*> reads = shrinkable_reads(calls);
    const UsedElements used(reads);
    for (const llvm::CallInst* read : reads) {
      llvm::outs() << function->getName() << ": %" << read->getName() << " uses {"
                   << channel_names(channels_in(*read, used.of(*read))) << "}\n";
    }
  }
  return false;
}

}  // namespace hipimage::compiler
