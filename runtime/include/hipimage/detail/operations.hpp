// The abstract image operations: the contract between the device header and the passes.
//
// Each is a call that the passes replace before LLVM optimises. Those that software images need
// have a definition, which serves where there is no plugin. `type` is abi::pack() of the handle's
// type; it and `mode` must be constants in unoptimised IR, so callers take them from template
// arguments. `position` holds the coordinates, then the layer or face if the shape has one. Texels
// are four dwords, whatever their type.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/macros.hpp>

namespace hipimage {
namespace detail {
namespace op {

using abi::u32;

// The mode of `atomic`. Whether Min and Max are signed follows from the handle's type.
enum class Atomic : u32 { Add, Sub, Min, Max, And, Or, Xor, Exchange, CompareExchange };

// The mode of `count`.
enum class Count : u32 { Increment, Decrement };

// The mode of `sample`. It reads level 0 unless kLevel or kGradients is set.
enum SampleMode : u32 {
  kLevel = 1,
  kGradients = 2,
  kCompare = 4,
  kOffset = 8,
  kGather = 16,
  kGatherChannelShift = 8,
};

#if HIPIMAGE_GPU_LANGUAGE

using Int2 = int __attribute__((ext_vector_type(2)));
using Int4 = int __attribute__((ext_vector_type(4)));
using Int8 = int __attribute__((ext_vector_type(8)));
using Float4 = float __attribute__((ext_vector_type(4)));

// The operands of `sample` that only some modes read.
struct SampleOptions {
  int offset = 0;
  float level = 0;
  float reference = 0;
  Float4 dx = 0;
  Float4 dy = 0;
};

// A call that reaches the back end was not replaced, and is reported with this message.
#define HIPIMAGE_OPERATION(name)                                                              \
  __asm__("hipimage." name) __attribute__((                                                   \
      device, nothrow,                                                                        \
      error("hipimage: this code was compiled without the hipimage plugin. Build it with "    \
            "`hipimage cc`, or add the output of `hipimage flags` to hipcc's options; run a " \
            "hiprtc program under `hipimage run`")))

Float4 load(u32 type, Int8 image, Int4 position, int sample) HIPIMAGE_OPERATION("load");
Float4 load_level(u32 type, Int8 image, Int4 position, int level) HIPIMAGE_OPERATION("load_level");
void store(u32 type, Int8 image, Int4 position, int sample, Float4 texel)
    HIPIMAGE_OPERATION("store");
int atomic(u32 type, Int8 image, Int4 position, int sample, Atomic mode, int value, int expected)
    HIPIMAGE_OPERATION("atomic");

// `sampler` is words 0 to 3 of abi::SamplerWords, and `sampler_extra` word 4. `offset` has six bits
// of each axis in a byte of its own. Operands that the mode does not name are ignored.
Float4 sample(u32 type, Int8 image, Float4 position, Int4 sampler, int sampler_extra, u32 mode,
              float level, Float4 dx, Float4 dy, float reference, int offset)
    HIPIMAGE_OPERATION("sample");
Float4 query_lod(u32 type, Int8 image, Float4 position, Int4 sampler, int sampler_extra)
    HIPIMAGE_OPERATION("query_lod");

#undef HIPIMAGE_OPERATION

#define HIPIMAGE_DEFINED_OPERATION(result, name, ...)                  \
  HIPIMAGE_DEVICE result name(__VA_ARGS__) __asm__("hipimage." #name); \
  HIPIMAGE_DEVICE result name(__VA_ARGS__)

// `counter` is its address. The result is the value before an increment, or after a decrement.
HIPIMAGE_DEFINED_OPERATION(abi::u64, count, u32 type, Int2 counter, Count mode) {
  const abi::u64 address = __builtin_bit_cast(abi::u64, counter),
                 step = mode == Count::Increment ? 1 : ~0ULL;
  const abi::u64 after = mode == Count::Increment ? 0 : step;
  if (abi::unpack(type).channels == 2) {
    return __atomic_fetch_add(reinterpret_cast<abi::u64*>(address), step, __ATOMIC_RELAXED) + after;
  }
  return __atomic_fetch_add(reinterpret_cast<u32*>(address), u32(step), __ATOMIC_RELAXED) + after;
}

// These give `id` back, unless the sampler is an inline one. They tell the passes that IDs are
// read.
HIPIMAGE_DEFINED_OPERATION(int, image_id, int id) { return id; }
HIPIMAGE_DEFINED_OPERATION(int, sampler_id, int id, Int4 /*sampler*/, int /*sampler_extra*/) {
  return id;
}

// Software does what `atomic` or `sample` would. These only inform the binding table.
HIPIMAGE_DEFINED_OPERATION(void, note_atomic, u32 /*type*/, Int8 /*image*/) {}
HIPIMAGE_DEFINED_OPERATION(void, note_sample, u32 /*type*/, Int8 /*image*/, Int4 /*sampler*/,
                           int /*sampler_extra*/, u32 /*mode*/) {}

// These give `word` back, and list the values that it commonly has, up to the first zero. The
// passes make copies of the code that uses it for those values. The copies of common_way know
// `bits_for_runs` only where several accesses follow each other.
HIPIMAGE_DEFINED_OPERATION(u32, common_word, u32 word, Int8 /*values*/) { return word; }
HIPIMAGE_DEFINED_OPERATION(u32, common_way, u32 word, Int8 /*values*/, u32 /*bits_for_runs*/) {
  return word;
}
HIPIMAGE_DEFINED_OPERATION(int, sample_count, int word, Int8 /*values*/) { return word; }

#undef HIPIMAGE_DEFINED_OPERATION

HIPIMAGE_DEVICE Int8 operand(const abi::ImageWords& image) {
  Int8 descriptor;
  __builtin_memcpy(&descriptor, image.descriptor, sizeof descriptor);
  return descriptor;
}

HIPIMAGE_DEVICE Int4 operand(const abi::SamplerWords& sampler) {
  Int4 words;
  __builtin_memcpy(&words, sampler.words, sizeof words);
  return words;
}

#endif

}  // namespace op
}  // namespace detail
}  // namespace hipimage
