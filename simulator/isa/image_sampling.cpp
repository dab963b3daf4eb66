// image_sample, image_gather4 and image_get_lod, in all their variants.

#include "common/fault.hpp"
#include "common/text.hpp"
#include "core/device.hpp"
#include "isa/image_operands.hpp"
#include "texture/filter.hpp"

namespace hipimage::sim {
namespace {

enum class Purpose { Sample, Gather, QueryLod };

struct ImageSampling : ImageInstruction {
  Purpose purpose = Purpose::Sample;
  int sampler = 0;
  bool explicit_level = false;
  AddressPart offsets, bias, reference, least_lod;
  AddressPart gradients[2][3];

  void execute(Wave& wave) const {
    for (int half = 0; half < wave.halves; ++half) {
      if (wave.exec(half) == 0) continue;
      const Image& bound = image(wave);
      Sampler state(wave.device->model().generation, wave.sgpr + sampler);
      state.unnormalized |= unnormalized;
      Lanes room[16];
      const SampleRequest request = read_request(wave, half, room);

      Texels values{};
      if (!bound.is_null()) {
        check_fit(bound);
        if (purpose == Purpose::Sample) sample_texels(bound, state, request, dmask, values);
        if (purpose == Purpose::Gather)
          gather_texels(bound, state, request, *LanesOf(dmask), values);
        if (purpose == Purpose::QueryLod) query_lod(bound, state, request, values);
      }
      data.write(wave, half, *bound.view.format, values);
    }
  }

  void check_fit(const Image& bound) const {
    const auto both_or_neither = [&](ImageType type) {
      return (dimension == type) == (bound.type == type);
    };
    if (is_multisampled(bound.type) || !both_or_neither(ImageType::Cube) ||
        !both_or_neither(ImageType::Volume)) {
      fail("the instruction samples a %s image, but the descriptor is of a %s one",
           name_of(dimension), name_of(bound.type));
    }
  }

  SampleRequest read_request(const Wave& wave, int half, Lanes* room) const {
    const auto floats = [&](const AddressPart& part) { return part.floats(wave, half, *room++); };
    const auto optional = [&](const AddressPart& part) {
      return part.is_present() ? floats(part) : nullptr;
    };
    SampleRequest request;
    request.lanes = wave.exec(half);
    request.coordinates = {floats(x), floats(y), floats(z)};
    request.offsets = offsets.integers(wave, half, *room++);
    request.bias = floats(bias);
    request.reference = optional(reference);
    request.least_lod = optional(least_lod);
    request.lod = explicit_level ? floats(level) : nullptr;
    request.has_gradients = gradients[0][0].is_present();
    for (int direction = 0; request.has_gradients && direction < 2; ++direction) {
      for (int axis = 0; axis < 3; ++axis) {
        request.gradients[direction][axis] = floats(gradients[direction][axis]);
      }
    }
    return request;
  }
};

// The letters that follow the name say which values the address has. They come in this order.
void take_address(ImageSampling& to, AddressReader& reader, const std::string& variants) {
  const auto has = [&](std::string_view variant) { return is_one_of(variant, variants); };
  if (has("o")) to.offsets = reader.next(false);
  if (has("b")) to.bias = reader.next(to.short_addresses);
  reader.align();
  if (has("c")) to.reference = reader.next(false);
  for (int direction = 0; has("d") && direction < 2; ++direction) {
    for (int axis = 0; axis < axis_count(to.dimension); ++axis) {
      to.gradients[direction][axis] = reader.next(has("g16"));
    }
    reader.align();
  }
  to.take_coordinates(reader);
  if (has("l")) to.level = reader.next(to.short_addresses);
  if (has("cl")) to.least_lod = reader.next(to.short_addresses);
  to.explicit_level = has("l") || has("lz");
}

}  // namespace

InstructionPtr decode_image_sampling(Syntax& syntax) {
  std::string_view name = syntax.mnemonic();
  auto instruction = make_instruction<ImageSampling>();
  if (consume_prefix(name, "image_gather4")) {
    instruction->purpose = Purpose::Gather;
  } else if (consume_prefix(name, "image_get_lod")) {
    instruction->purpose = Purpose::QueryLod;
  } else if (!consume_prefix(name, "image_sample")) {
    return nullptr;
  }
  std::string variants;
  if (!name.empty() && !consume_prefix(name, "_")) return nullptr;
  for (const std::string_view variant : split(name, '_')) {
    if (!variant.empty() && !is_one_of(variant, "o b c d g16 l lz cl")) return nullptr;
    variants.append(variant).append(" ");
  }

  AddressReader reader =
      instruction->take_operands(syntax, instruction->purpose == Purpose::Gather);
  if (is_multisampled(instruction->dimension)) fail("multisampled images cannot be sampled");
  instruction->sampler = syntax.take_scalar(4);
  take_address(*instruction, reader, variants);
  instruction->image_dwords = reader.registers_used() + instruction->data.count();
  return instruction;
}

}  // namespace hipimage::sim
