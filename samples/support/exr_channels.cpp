#include "exr_channels.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <stdexcept>

namespace samples {
namespace {

using Words = std::initializer_list<const char*>;

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string last_word(const std::string& name) {
  return in_lower_case(name.substr(name.rfind('.') + 1));
}

// The channels of a part whose names are equal up to the last dot.
struct Layer {
  // The full name of the first of these that it has, or nothing.
  std::string channel(Words words) const {
    for (const char* word : words) {
      if (auto found = channels.find(word); found != channels.end()) return found->second;
    }
    return "";
  }
  bool is_named(Words words) const {
    return std::any_of(words.begin(), words.end(), [&](const char* word) {
      return ("." + name + ".").find("." + std::string(word) + ".") != std::string::npos;
    });
  }

  int part = 0;
  // Blender's pass, as in ViewLayer.Depth.Z, or else the part's name, as Nuke's depth.main.
  std::string name;
  std::map<std::string, std::string> channels;  // by their last word
};

std::vector<Layer> layers_in(const std::vector<ExrPart>& parts) {
  std::vector<Layer> layers;
  for (size_t part = 0; part < parts.size(); ++part) {
    std::map<std::string, Layer> by_prefix;
    for (const std::string& channel : parts[part].channels) {
      const size_t dot = channel.rfind('.');
      const std::string prefix = dot == std::string::npos ? "" : channel.substr(0, dot);
      Layer& layer = by_prefix[prefix];
      layer.part = int(part);
      layer.name = prefix.empty() ? in_lower_case(parts[part].name) : last_word(prefix);
      layer.channels.emplace(last_word(channel), channel);
    }
    for (const auto& [prefix, layer] : by_prefix) layers.push_back(layer);
  }
  return layers;
}

enum class Rank { Unnamed, WellNamed, Other };

struct Candidate {
  Rank rank;
  ExrChannels channels;
};

std::optional<Candidate> color_in(const Layer& layer) {
  const Rank rank = layer.name.empty()                                      ? Rank::Unnamed
                    : layer.is_named({"combined", "beauty", "rgba", "rgb"}) ? Rank::WellNamed
                                                                            : Rank::Other;
  const std::string red = layer.channel({"r", "red"}), alpha = layer.channel({"a", "alpha"});
  if (!red.empty()) {
    return Candidate{
        rank,
        {layer.part, {red, layer.channel({"g", "green"}), layer.channel({"b", "blue"}), alpha}}};
  }
  if (layer.channel({"y"}) != "Y" || !layer.channel({"x"}).empty()) return std::nullopt;
  return Candidate{rank, {layer.part, {"Y", "", "", alpha}, true}};
}

std::optional<Candidate> depth_in(const Layer& layer) {
  const Words depth_words = {"z", "depth", "zdepth", "vrayzdepth"};
  const bool is_named_depth = layer.is_named(depth_words);
  // With an X it holds normals, positions or motion. Blender's mist is a Z from 0 to 1.
  if (!is_named_depth && (!layer.channel({"x"}).empty() || layer.is_named({"mist"}))) {
    return std::nullopt;
  }
  std::string name = layer.channel(depth_words);
  if (name.empty() && is_named_depth) name = layer.channel({"v", "r", "red", "y"});
  if (name.empty()) return std::nullopt;
  const Rank rank = layer.name.empty() ? Rank::Unnamed
                    : is_named_depth   ? Rank::WellNamed
                                       : Rank::Other;
  return Candidate{rank, {layer.part, {name}}};
}

std::string listed(const std::string& channel, const ExrPart& part) {
  return " " + channel + (part.name.empty() ? "" : " (part " + part.name + ")");
}

}  // namespace

ExrChannels choose_channels(const std::vector<ExrPart>& parts, Content content) {
  if (parts.size() == 1 && parts[0].channels.size() == 1) return {0, parts[0].channels};
  const std::vector<Layer> layers = layers_in(parts);
  std::map<Rank, std::vector<ExrChannels>> candidates;
  for (const Layer& layer : layers) {
    if (const auto found = content == Content::Depth ? depth_in(layer) : color_in(layer)) {
      candidates[found->rank].push_back(found->channels);
    }
  }
  // A depth that was saved as a plain picture.
  if (candidates.empty() && layers.size() == 1 && layers[0].name.empty()) {
    if (const auto found = color_in(layers[0])) return found->channels;
  }

  std::string problem = content == Content::Depth
                            ? "cannot tell which channel holds the depth; save one channel Z."
                            : "cannot tell which channels hold the picture; save one R, G and B.";
  if (candidates.empty()) {
    problem += " It has";
    for (const ExrPart& part : parts) {
      for (const std::string& channel : part.channels) problem += listed(channel, part);
    }
    throw std::runtime_error(problem);
  }
  const std::vector<ExrChannels>& best = candidates.begin()->second;
  if (best.size() == 1) return best[0];
  problem += " The candidates are";
  for (const ExrChannels& one : best) problem += listed(one.names[0], parts[one.part]);
  throw std::runtime_error(problem);
}

}  // namespace samples
