// One channel of any format, described by numbers from a table. Reading it takes a few plain skips
// and few registers, where a choice among the formats' own decoders takes many of both.
#pragma once

#include <hipimage/detail/software/known_format.hpp>

namespace hipimage {
namespace detail {
namespace software {

struct ChannelFields {
  u32 offset : 4;  // of the bytes to load
  u32 bytes : 3;
  u32 above : 5;  // the bits of a dword that lie above the channel
  u32 spare : 5;  // 32 less its width
  u32 is_scaled : 1, is_signed : 1, is_small_float : 1, is_srgb : 1;
  float fraction;  // 1 over the code that stands for 1
};

constexpr ChannelFields fields_of(Format format, int channel) {
  const FormatInfo info = format_info(format);
  const u32 width = u32(info.bits[channel]), first = u32(first_bit_of(format, channel));
  if (width == 0) return {};
  const bool is_packed = info.bits[0] % 8 != 0, is_signed = info.numeric == Numeric::Snorm;
  const bool is_srgb = info.numeric == Numeric::Srgb && channel < 3;
  const bool is_scaled =
      !is_srgb && (is_signed || info.numeric == Numeric::Unorm || info.numeric == Numeric::Srgb);
  return {is_packed ? 0 : first / 8,
          is_packed ? u32(info.bytes) : width / 8,
          32 - width - (is_packed ? first : 0),
          32 - width,
          is_scaled,
          is_signed,
          info.numeric == Numeric::Float && width < 32,
          is_srgb,
          is_scaled ? 1 / float((1U << (width - is_signed)) - 1) : 0};
}

template <int kFormats>
struct ChannelTable {
  constexpr ChannelTable() {
    for (int i = 0; i < 4 * kFormats; ++i) fields[i] = fields_of(Format(i / 4), i % 4);
  }
  alignas(8) ChannelFields fields[4 * kFormats] = {};
};

// The table is looked up by family, and this is the last.
constexpr int kFormatNumbers = int(Format::B5G6R5Unorm) + 1;

// A template, so that only code which needs the table spends compile time on it.
template <int kFormats>
HIPIMAGE_SOFTWARE ChannelFields look_up_channel(u32 format, u32 channel) {
  static ChannelTable<kFormats> table;
  const Bits bits = read_bits<0, 8>(Pointer(&table.fields[4 * format + channel]));
  return __builtin_bit_cast(ChannelFields, Bits2(bits.xy));
}

// kType is that of a Read handle.
template <u32 kType>
class AnyChannel {
  static constexpr abi::Scalar kScalar = abi::unpack(kType).scalar;

 public:
  // `channel` counts in the order of memory.
  HIPIMAGE_SOFTWARE AnyChannel(u32 family, u32 channel)
      : fields_(look_up_channel < kType != 0 ? kFormatNumbers : 1 > (family, channel)) {}

  HIPIMAGE_SOFTWARE AnyChannel afresh() const {
    AnyChannel same = *this;
    same.fields_ =
        __builtin_bit_cast(ChannelFields, software::afresh(__builtin_bit_cast(Bits2, fields_)));
    return same;
  }

  // Gives codes, as ChannelOf does.
  template <int kCount>
  HIPIMAGE_SOFTWARE void read(const Pointer (&texels)[kCount], long long further,
                              float (&codes)[kCount]) const {
    u32 words[kCount] = {};
    const auto each = [&](auto use) HIPIMAGE_INLINED {
#pragma unroll
      for (int i = 0; i < kCount; ++i) use(i);
    };
    Pointer places[kCount];
    each([&](int i) HIPIMAGE_INLINED { places[i] = texels[i] + (further + fields_.offset); });
    const auto load = [&](auto size) HIPIMAGE_INLINED {
      constexpr int kBytes = decltype(size)::kBytes;
      if ((fields_.bytes & kBytes) == 0) return;
      each([&](int i) HIPIMAGE_INLINED { words[i] = read_bits<kType, kBytes>(places[i]).x; });
    };
    load(Size<1>()), load(Size<2>()), load(Size<4>());
    const u32 spare = fields_.spare;
    const bool is_signed = kScalar == abi::Scalar::Int || fields_.is_signed;
    each([&](int i) HIPIMAGE_INLINED {
      const u32 high = words[i] << fields_.above;
      words[i] = is_signed ? u32(int(high) >> spare) : high >> spare;
      codes[i] = as_float(words[i]);
    });
    if (abi::is_integer(kScalar)) return;
    if (fields_.is_scaled) {
      each([&](int i) HIPIMAGE_INLINED { codes[i] = float(most(int(words[i]), -unit())); });
    }
    if (fields_.is_small_float) {
      // Those of 10 and 11 bits have no sign.
      const u32 shift = most(spare, 17U) - 17;
      each([&](int i) HIPIMAGE_INLINED {
        codes[i] = float(__builtin_bit_cast(_Float16, (unsigned short)(words[i] << shift)));
      });
    }
    if (fields_.is_srgb) {
      each([&](int i) HIPIMAGE_INLINED {
        codes[i] = linear_of_srgb<abi::is_integer(kScalar) ? 0 : 256>(words[i]);
      });
    }
  }

  // As KnownFormat::scale.
  HIPIMAGE_SOFTWARE float scale(float code) const {
    const float step = as_float(u32(127 - value_bits()) << 23);
    const float value = multiply_add(code, fields_.fraction, code) * step;
    return is_scaled() ? value : code;
  }

  // The code of a value from 0 to 1.
  HIPIMAGE_SOFTWARE float code_of(float value) const {
    const float code = value * float(unit());
    return is_scaled() ? code : value;
  }

  HIPIMAGE_SOFTWARE bool is_unorm() const { return is_scaled() && !fields_.is_signed; }

 private:
  HIPIMAGE_SOFTWARE bool is_scaled() const {
    return !abi::is_integer(kScalar) && fields_.is_scaled;
  }
  HIPIMAGE_SOFTWARE int value_bits() const { return 32 - int(fields_.spare + fields_.is_signed); }
  HIPIMAGE_SOFTWARE int unit() const { return int(~0U >> (32 - value_bits())); }

  ChannelFields fields_;
};

}  // namespace software
}  // namespace detail
}  // namespace hipimage
