#include "isa/image_operands.hpp"

#include "common/fault.hpp"
#include "texture/image_cache.hpp"

namespace hipimage::sim {
namespace {

ImageType take_dimension(Syntax& syntax) {
  constexpr std::string_view kNames[] = {"1D",       "2D",       "3D",      "CUBE",
                                         "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
  const std::string given = syntax.take_text("dim").value_or("");
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (given == std::string("SQ_RSRC_IMG_").append(kNames[i])) return static_cast<ImageType>(i);
  }
  fail("the image dimension `%s` is not simulated", given.c_str());
}

}  // namespace

const Lanes* AddressPart::integers(const Wave& wave, int half, Lanes& room) const {
  if (!is_present()) return &kZeros;
  const Lanes& row = wave.vgpr[half][index];
  if (!is_half) return &row;
  for (int i = 0; i < kLanes; ++i) room[i] = field(row[i], shift, 16);
  return &room;
}

const Lanes* AddressPart::floats(const Wave& wave, int half, Lanes& room) const {
  const Lanes* row = integers(wave, half, room);
  if (!is_half) return row;
  for (uint32_t& lane : room.lane) lane = as_bits(from_half(lane));
  return &room;
}

AddressReader::AddressReader(const Operand& operand, size_t fields)
    : registers_(operand.list), last_field_(fields - 1) {
  if (operand.kind != Operand::Kind::Vector) return;
  for (int i = 0; i < operand.count; ++i) registers_.push_back(operand.index + i);
}

AddressPart AddressReader::next(bool is_half) {
  if (is_half && high_half_free_) {
    high_half_free_ = false;
    return {registers_[used_ - 1], true, 16};
  }
  // On gfx12, LLVM's disassembler leaves out trailing address fields that name v0, since unused
  // ones are zero too. The last field stands for all the registers that remain.
  if (used_ == registers_.size()) {
    registers_.push_back(used_ > last_field_ ? registers_.back() + 1 : 0);
  }
  high_half_free_ = is_half;
  return {registers_[used_++], is_half, 0};
}

AddressReader ImageInstruction::take_operands(Syntax& syntax, bool four_values) {
  dmask = syntax.take_number("dmask").value_or(0);
  if (dmask == 0) fail("an empty dmask is not simulated");
  if (four_values && (dmask & (dmask - 1)) != 0) fail("dmask must pick exactly one channel");
  dimension = take_dimension(syntax);
  short_addresses = syntax.take_flag("a16");
  unnormalized = syntax.take_flag("unorm");
  returns_old_value = syntax.take_cache_policy();
  data.channel_mask = four_values ? 15 : dmask;
  data.halves = syntax.take_flag("d16");
  data.has_status = syntax.take_flag("tfe");
  data.first = syntax.take_vector(0);
  if (data.first + data.count() > kVectorRegisterCount)
    fail("the data runs past the last register");
  const bool has_sampler_field = syntax.operands_left() == 3;
  AddressReader reader(syntax.take(), has_sampler_field ? 4 : 5);
  descriptor = syntax.take_scalar(8);
  return reader;
}

void ImageInstruction::take_coordinates(AddressReader& reader) {
  x = reader.next(short_addresses);
  if (axis_count(dimension) > 1) y = reader.next(short_addresses);
  if (dimension == ImageType::Volume || is_layered(dimension)) z = reader.next(short_addresses);
  if (is_multisampled(dimension)) sample = reader.next(short_addresses);
}

const Image& ImageInstruction::image(Wave& wave) const {
  return wave.images->find(wave.sgpr + descriptor);
}

}  // namespace hipimage::sim
