// The vector unit's conversions between types, and its packing of narrow values.

#include "isa/float_math.hpp"
#include "isa/vector_operations.hpp"

namespace hipimage::sim {
namespace {

u32 pack(u32 low, u32 high) { return (low & 0xffff) | high << 16; }
u32 to_unorm16(float a) { return to_integer<uint16_t>(std::nearbyint(a * 65535.0)); }
u32 to_snorm16(float a) {
  return std::max<i32>(to_integer<int16_t>(std::nearbyint(a * 32767.0)), -32767);
}

void add_scalar_conversions(VectorTable& t) {
  const auto unchanged = make_operation([](float a) { return a; });
  t.insert("v_cvt_f16_f32", unchanged).result = Type::F16;
  t.insert("v_cvt_f32_f16", unchanged).sources[0] = Type::F16;
  t.add("v_cvt_f32_f64", [](double a) { return static_cast<float>(a); });
  t.add("v_cvt_f64_f32", [](float a) { return double{a}; });

  t.add("v_cvt_f32_i32", [](i32 a) { return static_cast<float>(a); }).narrow("v_cvt_f16_i16");
  t.add("v_cvt_f32_u32", [](u32 a) { return static_cast<float>(a); }).narrow("v_cvt_f16_u16");
  t.add("v_cvt_f64_i32", [](i32 a) { return static_cast<double>(a); });
  t.add("v_cvt_f64_u32", [](u32 a) { return static_cast<double>(a); });
  t.add("v_cvt_off_f32_i4", [](u32 a) { return static_cast<float>(sign_extend(a, 4)) / 16; });
  const auto from_byte = [](u32 a, Variant byte) {
    return static_cast<float>(static_cast<i32>(a >> 8 * byte.value & 0xff));
  };
  for (u32 byte = 0; byte < 4; ++byte) {
    t.add(format("v_cvt_f32_ubyte%u", byte), from_byte).variant = byte;
  }

  t.add("v_cvt_i32_f32", [](float a) { return to_integer<i32>(a); });
  t.add("v_cvt_u32_f32", [](float a) { return to_integer<u32>(a); });
  t.add("v_cvt_i32_f64", [](double a) { return to_integer<i32>(a); });
  t.add("v_cvt_u32_f64", [](double a) { return to_integer<u32>(a); });
  t.add("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
        [](float a) { return to_integer<i32>(std::floor(a)); });
  t.add("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32",
        [](float a) { return to_integer<i32>(std::floor(a + 0.5)); });

  const auto add_narrow = [&](std::string_view name, auto lambda) {
    t.insert(name, make_operation(lambda).narrowed());
  };
  add_narrow("v_cvt_i16_f16", [](float a) -> i32 { return to_integer<int16_t>(a); });
  add_narrow("v_cvt_u16_f16", [](float a) -> u32 { return to_integer<uint16_t>(a); });
  add_narrow("v_cvt_norm_i16_f16", [](float a) { return to_snorm16(a); });
  add_narrow("v_cvt_norm_u16_f16", [](float a) { return to_unorm16(a); });
}

void add_packing(VectorTable& t) {
  VectorOperation& halves =
      t.add("v_pack_b32_f16", [](float a, float b) { return pack(to_half(a), to_half(b)); });
  halves.sources[0] = halves.sources[1] = Type::F16;
  t.add("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32",
        [](float a, float b) { return pack(to_half_toward_zero(a), to_half_toward_zero(b)); });
  t.add("v_cvt_pknorm_i16_f32 v_cvt_pk_norm_i16_f32", [](float a, float b) {
     return pack(to_snorm16(a), to_snorm16(b));
   }).retyped("v_cvt_pknorm_i16_f16 v_cvt_pk_norm_i16_f16", Type::B32, {Type::F16, Type::F16});
  t.add("v_cvt_pknorm_u16_f32 v_cvt_pk_norm_u16_f32", [](float a, float b) {
     return pack(to_unorm16(a), to_unorm16(b));
   }).retyped("v_cvt_pknorm_u16_f16 v_cvt_pk_norm_u16_f16", Type::B32, {Type::F16, Type::F16});
  t.add("v_cvt_pk_i16_f32",
        [](float a, float b) { return pack(to_integer<int16_t>(a), to_integer<int16_t>(b)); });
  t.add("v_cvt_pk_u16_f32",
        [](float a, float b) { return pack(to_integer<uint16_t>(a), to_integer<uint16_t>(b)); });
  t.add("v_cvt_pk_i16_i32", [](i32 a, i32 b) {
    return pack(std::clamp(a, -32768, 32767), std::clamp(b, -32768, 32767));
  });
  t.add("v_cvt_pk_u16_u32",
        [](u32 a, u32 b) { return pack(std::min(a, 0xffffU), std::min(b, 0xffffU)); });
  t.add("v_cvt_pk_u8_f32", [](float a, u32 byte, u32 rest) {
    const u32 at = byte % 4 * 8;
    return (rest & ~(0xffU << at)) | u32{to_integer<uint8_t>(std::nearbyint(a))} << at;
  });
  t.add("v_sat_pk_u8_i16", [](i32 a) {
     return std::clamp(sign_extend(a, 16), 0, 255) | std::clamp(a >> 16, 0, 255) << 8;
   }).result = Type::B16;
}

}  // namespace

void add_conversions(VectorTable& table) {
  add_scalar_conversions(table);
  add_packing(table);
}

}  // namespace hipimage::sim
