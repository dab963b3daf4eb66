#include "isa/transfer.hpp"

#include <cinttypes>

#include "common/fault.hpp"
#include "isa/float_math.hpp"
#include "isa/integer_math.hpp"
#include "isa/name_table.hpp"

namespace hipimage::sim {
namespace {

struct Size {
  std::string_view names;
  uint32_t bytes;
  bool is_signed;
};

constexpr Size kSizes[] = {
    {"u8 b8 ubyte byte", 1, false}, {"i8 sbyte", 1, true},       {"u16 b16 ushort short", 2, false},
    {"i16 sshort", 2, true},        {"b32 dword", 4, false},     {"b64 dwordx2", 8, false},
    {"b96 dwordx3", 12, false},     {"b128 dwordx4", 16, false}, {"b256 dwordx8", 32, false},
    {"b512 dwordx16", 64, false},
};

class AtomicTable : public NameTable<AtomicOperation> {
 public:
  // The lambda takes the old value, the data and perhaps a second operand, all of one type.
  template <class Lambda>
  void add(std::string_view names, Lambda lambda) {
    keep(lambda);
    insert(names, describe<Lambda>(&Lambda::operator()));
  }

 private:
  template <class Lambda, class Result, class T, class... Second>
  static AtomicOperation describe(Result (Lambda::*)(T, T, Second...) const) {
    return {sizeof(T), sizeof...(Second) != 0, [](u64 old, u64 data, [[maybe_unused]] u64 second) {
              const T result =
                  (*kept_lambda<Lambda>)(as<T>(old), as<T>(data), as<Second>(second)...);
              return u64{bit_cast<BitsOf<T>>(result)};
            }};
  }

  template <class T>
  static T as(u64 bits) {
    return bit_cast<T>(static_cast<BitsOf<T>>(bits));
  }
};

// gfx10 and the image instructions give no type, or "_x2" for 64 bits. The rest name it.
template <class U>
void add_atomics(AtomicTable& t) {
  using I = std::make_signed_t<U>;
  using F = std::conditional_t<sizeof(U) == 8, double, float>;
  const auto add = [&](const char* old_name, std::string_view new_names, auto lambda) {
    std::string names = std::string(old_name) + (sizeof(U) == 8 ? "_x2" : "");
    for (const std::string_view name : split(new_names, ' ')) {
      names.append(" ").append(name).append(sizeof(U) == 8 ? "64" : "32");
    }
    t.add(names, lambda);
  };
  add("swap", "swap_b wrxchg_b storexchg_b", [](U, U data) { return data; });
  add("cmpswap", "cmpswap_b cmpstore_b",
      [](U old, U data, U seen) { return old == seen ? data : old; });
  add("cmpst", "cmpst_b", [](U old, U seen, U data) { return old == seen ? data : old; });
  add("add", "add_u", [](U old, U data) { return old + data; });
  add("sub", "sub_u", [](U old, U data) { return old - data; });
  add("rsub", "rsub_u", [](U old, U data) { return data - old; });
  add("csub", "csub_u sub_clamp_u", [](U old, U data) { return old - std::min(old, data); });
  add("cond_sub", "cond_sub_u", [](U old, U data) { return old >= data ? old - data : old; });
  add("inc", "inc_u", [](U old, U limit) { return old >= limit ? 0 : old + 1; });
  add("dec", "dec_u", [](U old, U limit) { return old == 0 || old > limit ? limit : old - 1; });
  add("umin", "min_u", [](U old, U data) { return std::min(old, data); });
  add("umax", "max_u", [](U old, U data) { return std::max(old, data); });
  add("smin", "min_i", [](I old, I data) { return std::min(old, data); });
  add("smax", "max_i", [](I old, I data) { return std::max(old, data); });
  add("and", "and_b", [](U old, U data) { return old & data; });
  add("or", "or_b", [](U old, U data) { return old | data; });
  add("xor", "xor_b", [](U old, U data) { return old ^ data; });
  add("mskor", "mskor_b", [](U old, U cleared, U set) { return (old & ~cleared) | set; });
  add("fadd", "add_f", [](F old, F data) { return old + data; });
  add("fmin", "min_f min_num_f", [](F old, F data) { return min_number(old, data); });
  add("fmax", "max_f max_num_f", [](F old, F data) { return max_number(old, data); });
  add("fcmpswap", "cmpswap_f cmpstore_f",
      [](F old, F data, F seen) { return old == seen ? data : old; });
}

u32 add_halves(u32 a, u32 b) {
  return to_half(from_half(a & 0xffff) + from_half(b & 0xffff)) |
         to_half(from_half(a >> 16) + from_half(b >> 16)) << 16;
}

template <class T>
T update(const AtomicOperation& operation, uint8_t* memory, u64 data, u64 second) {
  auto* word = reinterpret_cast<T*>(memory);
  T old = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(word, &old,
                                      static_cast<T>(operation.combine(old, data, second)), true,
                                      __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) {
  }
  return old;
}

}  // namespace

std::optional<Transfer> Transfer::parse(std::string_view name) {
  Transfer transfer;
  if (consume_prefix(name, "store_") || consume_prefix(name, "write_")) {
    transfer.access = Access::Write;
  } else if (!consume_prefix(name, "load_") && !consume_prefix(name, "read_")) {
    return std::nullopt;
  }
  for (const std::string_view word : split(name, '_')) {
    const Size* size = std::find_if(std::begin(kSizes), std::end(kSizes),
                                    [&](const Size& each) { return is_one_of(word, each.names); });
    if (size != std::end(kSizes)) {
      transfer.bytes = size->bytes;
      transfer.is_signed = size->is_signed;
    } else if (word == "d16") {
      transfer.half_register = true;
    } else if (word == "hi") {
      transfer.shift = 16;
    } else {
      return std::nullopt;
    }
  }
  return transfer;
}

const AtomicOperation* AtomicOperation::find(std::string_view name) {
  static const AtomicTable* table = [] {
    auto* t = new AtomicTable;
    add_atomics<u32>(*t);
    add_atomics<u64>(*t);
    t->add("pk_add_f16", [](u32 old, u32 data) { return add_halves(old, data); });
    return t;
  }();
  // gfx12's image atomics spell their types out.
  std::string usual(name);
  for (const auto& [spelt, type] :
       {std::pair("_uint", "_u32"), {"_int", "_i32"}, {"_flt", "_f32"}}) {
    if (consume_suffix(name, spelt)) usual = std::string(name) + type;
  }
  return table->find(usual);
}

void AtomicOperation::apply(Wave& wave, int lane, uint8_t* memory, int data, int second,
                            int result) const {
  if (reinterpret_cast<uintptr_t>(memory) % bytes != 0) {
    fail("an atomic operation on %u bytes has an address that is not a multiple of that", bytes);
  }
  const auto operand = [&](int index) -> u64 {
    return bytes == 8 ? wave.vector_pair(index, lane) : wave.vector(index, lane);
  };
  const u64 other = has_second_operand ? operand(second) : 0;
  const u64 old = !memory      ? 0
                  : bytes == 8 ? update<u64>(*this, memory, operand(data), other)
                               : update<u32>(*this, memory, operand(data), other);
  for (int i = 0; result >= 0 && i < dwords(); ++i) {
    wave.vector(result + i, lane) = static_cast<u32>(old >> 32 * i);
  }
}

uint8_t* shared_memory(Wave& wave, uint32_t offset, uint32_t bytes) {
  if (u64{offset} + bytes > wave.shared_bytes) {
    fail("address 0x%x is outside the work-group's %u bytes of shared memory", offset,
         wave.shared_bytes);
  }
  return wave.shared + offset;
}

uint8_t* scratch_memory(Wave& wave, uint64_t offset, uint32_t bytes) {
  if (offset + bytes > wave.scratch.size()) {
    fail("address 0x%" PRIx64
         " is outside the lane's %zu bytes of scratch; an index is out of "
         "range, or the stack has overflowed",
         offset / wave.size / 4 * 4, wave.scratch.size() / wave.size);
  }
  return wave.scratch.data() + offset;
}

}  // namespace hipimage::sim
