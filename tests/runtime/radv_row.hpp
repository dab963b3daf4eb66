// Reads a table of RADV's descriptors, and says in our terms what each row asked of RADV.
#pragma once

#include <strings.h>

#include <istream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <hipimage/capabilities.hpp>
#include <hipimage/sampler.hpp>

#include "surface/descriptor_fields.hpp"
#include "surface/surface.hpp"
#include "surface/views.hpp"

namespace hipimage::detail {

// Each member throws if a column that it needs is missing, or holds something unknown.
class RadvRow {
 public:
  // The first line names the columns.
  static std::vector<RadvRow> read(std::istream& table) {
    std::string header;
    std::getline(table, header);
    std::vector<RadvRow> rows;
    for (std::string line; std::getline(table, line);) {
      std::istringstream names(header), cells(line);
      RadvRow& row = rows.emplace_back();
      for (std::string name, cell;
           std::getline(names, name, ',') && std::getline(cells, cell, ',');) {
        row.cells_[name] = cell;
      }
      std::istringstream state(row.cells_["sampler_state"]);
      for (std::string name, value; std::getline(state >> std::ws, name, '=') && state >> value;) {
        row.cells_[name] = value;
      }
    }
    return rows;
  }

  const std::string& cell(const char* column) const {
    const auto found = cells_.find(column);
    if (found == cells_.end()) throw std::runtime_error(std::string("a row lacks ") + column);
    return found->second;
  }
  int number(const char* column) const { return std::stoi(cell(column)); }

  std::string name() const {
    return cell("gpu") + ' ' + cell("case") + ' ' + cell("descriptor_kind");
  }

  Generation generation() const {
    const std::map<std::string, Generation> families = {
        {"gfx10", Generation::Gfx10_3}, {"gfx11", Generation::Gfx11}, {"gfx12", Generation::Gfx12}};
    return families.at(cell("gpu").substr(0, 5));
  }

  Descriptor descriptor() const {
    std::istringstream words(cell("radv_dwords_address_zeroed"));
    Descriptor dwords = {};
    for (int i = 0, count = cell("descriptor_kind") == "sampler" ? 4 : 8; i < count; ++i) {
      if (!(words >> std::hex >> dwords[i])) throw std::runtime_error(name() + " lacks dwords");
    }
    return dwords;
  }

  View view() const {
    const ImageDesc desc = {format(),          number("width"),    number("height"),
                            number("depth"),   number("layers"),   number("levels"),
                            number("samples"), number("cube") != 0};
    const View range = subview(whole(plan_image(generation(), desc).surface),
                               {Format::Undefined, number("first_level"), number("level_count"),
                                number("first_layer"), number("layer_count"), swizzle()});
    if (cell("view") == "layer") return one_layer(range, 0);
    return cell("view") == "faces" ? cube_faces(range) : range;
  }

  // The columns hold Vulkan's numbers.
  SamplerDesc sampler() const {
    const std::vector<Address> modes = {Address::Repeat, Address::MirroredRepeat,
                                        Address::ClampToEdge, Address::ClampToBorder,
                                        Address::MirrorClampToEdge};
    return {Filter(number("VkFilter")),
            Filter(number("VkSamplerMipmapMode")),
            modes.at(number("VkSamplerAddressMode")),
            number("normalized") != 0,
            std::stof(cell("lod_bias")),
            std::stof(cell("min_lod")),
            std::stof(cell("max_lod")),
            number("max_anisotropy"),
            Reduction(number("VkSamplerReductionMode")),
            BorderColor(number("border")),
            Compare(number("VkCompareOp")),
            number("seamless") != 0};
  }

  // Undefined if we lack it.
  Format format() const {
    // BC1_RGB_SRGB_BLOCK is Bc1RgbSrgb.
    std::string name = cell("hipimage_format");
    std::istringstream words(name.empty() ? cell("vk_format") : "");
    for (std::string word; std::getline(words, word, '_');)
      name += word == "RGBA" || word == "BLOCK" ? "" : word;
    const std::vector<Format> named = formats_where(
        [&](Format known) { return strcasecmp(format_info(known).name, name.c_str()) == 0; });
    return named.empty() ? Format::Undefined : named[0];
  }

 private:
  Swizzle swizzle() const {
    const std::map<char, Channel> channels = {{'r', Channel::R},    {'g', Channel::G},
                                              {'b', Channel::B},    {'a', Channel::A},
                                              {'0', Channel::Zero}, {'1', Channel::One}};
    const auto at = [&](int i) { return channels.at(cell("swizzle").at(i)); };
    return {at(0), at(1), at(2), at(3)};
  }

  std::map<std::string, std::string> cells_;
};

}  // namespace hipimage::detail
