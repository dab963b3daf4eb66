// The contract between compiler and runtime: the layout of a handle, and the binding table.
//
// Stored code objects depend on every number here. Enumerators and reserved fields may be added;
// any other change needs a new kTableVersion and a reader for the old one.
// hiprtc includes this file, so it is C++14 and uses no standard header.
#pragma once

namespace hipimage {
namespace detail {
namespace abi {

using u32 = unsigned int;
using u64 = unsigned long long;

// Rises when kernels gain a format that earlier ones would misread. A launch with <<<>>> never sees
// the binding table, so the header tells the library its level as it makes a handle.
constexpr int kLevel = 2;
// That of programs and binding tables which tell none.
constexpr int kFirstLevel = 1;

// Types of resources

// IDs count from 0 within each kind.
enum class Kind : u32 { ReadImage, WriteImage, ReadWriteImage, Sampler, Counter, Buffer };

enum class Shape : u32 {
  Absent,
  Image1D,
  Image1DArray,
  ImageBuffer,
  Image2D,
  Image2DArray,
  Image3D,
  ImageCube,
  ImageCubeArray,
  Image2DMS,
  Image2DMSArray,
};

enum class Layout : u32 { Native, Plain };

// What a texel's channels are in the kernel. Any: each access decides, as in OpenCL C.
enum class Scalar : u32 { Any, Float, Half, Int, Uint };

constexpr bool is_integer(Scalar scalar) { return scalar == Scalar::Int || scalar == Scalar::Uint; }

// All that a handle's C++ type says.
struct ResourceType {
  Kind kind;
  Shape shape;
  Layout layout;
  Scalar scalar;
  u32 channels;  // of the value type: 1 to 4, or 0 with Scalar::Any
  u32 format;    // a number from formats.def, or 0 for any format that reads as the value type
};

constexpr u32 pack(ResourceType type) {
  return u32(type.kind) | u32(type.shape) << 4 | u32(type.layout) << 9 | u32(type.scalar) << 12 |
         type.channels << 16 | type.format << 20;
}

constexpr ResourceType unpack(u32 bits) {
  return {Kind(bits & 15),         Shape(bits >> 4 & 31), Layout(bits >> 9 & 7),
          Scalar(bits >> 12 & 15), bits >> 16 & 15,       bits >> 20};
}

// IR type names do not survive linking, so a handle ends in `char tag[0][tag_of(type)]`, which
// takes no space and stays in its IR type.
constexpr u64 kTagPrefix = 0xb1;
constexpr u64 tag_of(ResourceType type) { return kTagPrefix << 32 | pack(type); }
constexpr bool is_tag(u64 length) { return length >> 32 == kTagPrefix; }

// Handles

constexpr int kNoId = -1;

// The bytes of every image handle. Sizes are those of the view's first level; an absent axis is 1.
// A null handle has sizes of zero and a zero descriptor, through which loads give zero.
struct ImageWords {
  // For the texture unit, where an ImageBuffer uses the first four; otherwise see SoftwareWord.
  u32 descriptor[8] = {0, 0, 0, 0, 0, 0, 0, 0};
  int width = 0;
  int height = 0;
  int depth = 0;
  int layers = 0;  // cubes, for a cube image
  int levels = 0;
  int samples = 0;
  u32 format = 0;
  int id = kNoId;       // the host leaves kNoId; the compiler sets it on entry to a kernel
  u64 address = 0;      // of the memory that the descriptor points to
  u64 slice_pitch = 0;  // bytes; this and row_pitch are zero for a tiled image
  u32 row_pitch = 0;
  u32 swizzle = 0;  // the low bits of a byte for each channel: 0 zero, 1 one, 4 to 7 red to alpha
  u32 type = 0;     // pack() of the type that the host made this handle for
  int device = 0;   // in its low byte, that of the memory; checked/ticket.hpp has the other bits
};
static_assert(sizeof(ImageWords) == 96 && alignof(ImageWords) == 8, "stored code depends on this");

// The descriptor of an image that software reads. Such an image is rows of pixels, each with its
// samples side by side, and `address` is that of the view's first level and slice. Every level has
// the same pitches: those after the image's first stand side by side in the rows below it.
enum SoftwareWord {
  kLastIndexWord = 0,     // three floats: the width, height and depth, each less one
  kLevelBaseWord = 3,     // for level_offset
  kUnswizzledFormatWord,  // the format, or 0 under a swizzle; never a depth format
  kFamilyWord,            // the format's family (formats.def)
  kTexelBytesWord,
  kCommonFormatWord,  // software::common_format_bit of the unswizzled format
};

// Texels from the view's first level to the one that is `width` wide. Whatever the widths, each
// level then has room before the next.
constexpr u32 level_offset(u32 base, u32 level, int width) {
  return level > 0 ? base + level - 2 * u32(width) : 0;
}

// The bytes of a Sampler. Words 0 to 3 have the fields of gfx10.3's sampler descriptor, from which
// every other generation's is derived (sampler_words.hpp). Word 4 holds what that cannot say.
struct SamplerWords {
  u32 words[5] = {0, 0, 0, 0, 0};  // `{}` compiles to a loop, which hides the value from tracing
  int id = kNoId;
};
static_assert(sizeof(SamplerWords) == 24 && alignof(SamplerWords) == 4,
              "stored code depends on this");

constexpr ResourceType sampler_type() {
  return {Kind::Sampler, Shape::Absent, Layout::Native, Scalar::Any, 0, 0};
}

// The bytes of a Counter or Counter64.
struct CounterWords {
  u64 address = 0;
  int id = kNoId;
  u32 bytes = 0;  // of the value at that address
};
static_assert(sizeof(CounterWords) == 16 && alignof(CounterWords) == 8,
              "stored code depends on this");

// Its channels are its dwords.
constexpr ResourceType counter_type(u32 bytes) {
  return {Kind::Counter, Shape::Absent, Layout::Native, Scalar::Uint, bytes / 4, 0};
}

// Binding table
//
// The section holds one record for each kernel, little-endian, each a multiple of 4 bytes. Linkers
// may repeat a record or put zero words between two. A record is a KernelRecord followed by
//   ArgumentRecord[argument_count], in argument order
//   ResourceRecord[resource_count], in argument order, then member order; inline samplers last
//   SamplingRecord[sampling_count]
//   the kernel's symbol, padded with zero bytes

constexpr char kTableSection[] = ".hipimage.bindings";
// NVIDIA's code has no such section; its records are in the variables whose names start so.
constexpr char kTableSymbolPrefix[] = "__hipimage_bindings_";
// It ends the symbol of a module that reads HIP's own texture or surface objects.
constexpr char kReadsHipsObjectsSuffix[] = "_with_hip_objects";
constexpr u32 kTableMagic = 0x676d6968;  // "himg"
constexpr u32 kTableVersion = 1;
constexpr u32 kNoArgument = ~0U;

struct KernelRecord {
  u32 magic;  // this and the next two fields keep their place in every version
  u32 version;
  u32 size;  // of the whole record, in bytes
  u32 argument_count;
  u32 resource_count;
  u32 sampling_count;
  u32 symbol_length;
  u32 argument_bytes;  // of the argument block, without HIP's hidden arguments
};

// The argument has members that are no resources, so binding by ID cannot fill it.
constexpr u32 kArgumentHoldsValues = 1;

struct ArgumentRecord {
  u32 offset;  // in the argument block
  u32 size;
  u32 flags;
};

// Bits of ResourceRecord::usage. A set bit means that the kernel has such an operation on the
// resource; a clear one promises nothing.
constexpr u32 kUsageAtomic = 1;           // an image, which then needs one channel of 32 bits
constexpr u32 kUsageCompare = 2;          // a sampler, which then needs a compare operation
constexpr u32 kUsageIncrements = 1 << 2;  // a counter
constexpr u32 kUsageDecrements = 1 << 3;

// The rest are a buffer's, as is kUsageAtomic. With kUsageClassified and without kUsageConflict,
// a clear bit does promise that the kernel has no such access.
constexpr u32 kUsageRestrict = 1 << 4;  // the source promises that it lies apart from the others
constexpr u32 kUsageConstant = 1 << 5;  // it is in OpenCL's constant address space
constexpr u32 kUsageClassified = 1 << 6;
constexpr u32 kUsageReads = 1 << 7;
constexpr u32 kUsageWritesDwords = 1 << 8;
constexpr u32 kUsageWritesBytes = 1 << 9;
constexpr u32 kUsageAliased = 1 << 10;   // a write through something else may change its memory
constexpr u32 kUsageConflict = 1 << 11;  // it escapes, or shares an access with another pointer

struct ResourceRecord {
  u32 type;  // pack()
  u32 id;
  u32 argument;  // kNoArgument for an inline sampler
  u32 offset;    // in the argument block
  u32 usage;     // what the kernel is proven to do with it; 0 promises nothing
  u32 words[5];  // an inline sampler's value; for an image, see level_of; otherwise zero
};

// The kLevel of the kernel that has this image.
constexpr int level_of(const ResourceRecord& image) {
  return kFirstLevel + int(image.words[0] & 255);
}

constexpr SamplerWords words_of(const ResourceRecord& inline_sampler) {
  SamplerWords sampler;
  for (int i = 0; i < 5; ++i) sampler.words[i] = inline_sampler.words[i];
  return sampler;
}

// The kernel samples this image with this sampler. Both are indices into its ResourceRecords.
// Gathers and level queries filter nothing, so they have no record.
struct SamplingRecord {
  u32 image;
  u32 sampler;
};

}  // namespace abi
}  // namespace detail
}  // namespace hipimage
