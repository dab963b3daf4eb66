#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>

#include <algorithm>
#include <optional>

#include "picture_codecs.hpp"

namespace samples {
namespace {

using Names = std::vector<std::string>;

bool has(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

Names names_in(const Imf::ChannelList& channels) {
  Names names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    names.emplace_back(channel.name());
  }
  return names;
}

// What comes before `channel` in its name: nothing, or else the only layer that has it, as in
// "beauty.". Among Blender's passes it is the one that is named.
std::optional<std::string> layer_with(const std::string& channel, const char* blenders_pass,
                                      const Names& names) {
  Names layers, passes;
  for (const std::string& name : names) {
    std::string layer = name.substr(0, name.rfind('.') + 1);
    if (name != layer + channel) continue;
    if (layer.empty()) return layer;
    layers.push_back(layer);
    if (layer.find(blenders_pass) != std::string::npos) passes.push_back(layer);
  }
  if (passes.size() == 1) return passes[0];
  // A layer with X too holds normals or positions.
  const bool is_vector = layers.size() == 1 && has(names, layers[0] + "X");
  return layers.size() == 1 && !is_vector ? std::optional(layers[0]) : std::nullopt;
}

// One channel, or four. Of those, grey has the first and the last.
Names choose_channels(const Names& names, Content content) {
  if (names.size() == 1) return names;
  if (auto layer = layer_with("Z", "Depth.", names); layer && content == Content::Depth) {
    return {*layer + "Z"};
  }
  if (has(names, "Y") && !has(names, "R")) return {"Y", "", "", "A"};
  if (auto layer = layer_with("R", "Combined.", names)) {
    return {*layer + "R", *layer + "G", *layer + "B", *layer + "A"};
  }
  std::string list;
  for (const std::string& name : names) list += " " + name;
  throw std::runtime_error(
      "cannot tell which channels hold the picture; save it with R, G and B, or a depth with Z. "
      "It has" +
      list);
}

Imf::FrameBuffer frame_buffer(const Picture& picture, const Names& names,
                              const Imath::Box2i& window) {
  Imf::FrameBuffer buffer;
  for (size_t c = 0; c < names.size(); ++c) {
    if (names[c].empty()) continue;
    size_t pixel = picture.pixel_bytes();
    buffer.insert(names[c],
                  Imf::Slice::Make(Imf::FLOAT, &picture.bytes[c * sizeof(float)], window, pixel,
                                   pixel * picture.width, 1, 1, c == 3 ? 1.0 : 0.0));
  }
  return buffer;
}

// Chroma is stored at half size, and only this interface rebuilds it.
Picture read_luminance_and_chroma(const std::filesystem::path& file) {
  Imf::RgbaInputFile in(file.c_str());
  Imath::Box2i window = in.dataWindow();
  Picture picture(Format::Rgba32Float, window.size().x + 1, window.size().y + 1);
  std::vector<Imf::Rgba> row(picture.width);
  in.setFrameBuffer(row.data() - window.min.x, 1, 0);
  for (int y = 0; y < picture.height; ++y) {
    in.readPixels(window.min.y + y);
    for (int x = 0; x < picture.width; ++x)
      picture.set(x, y, {row[x].r, row[x].g, row[x].b, row[x].a});
  }
  return picture;
}

Picture read_channels(Imf::InputFile& in, const Names& names) {
  Imath::Box2i window = in.header().dataWindow();
  Picture picture(names.size() == 1 ? Format::R32Float : Format::Rgba32Float, window.size().x + 1,
                  window.size().y + 1);
  in.setFrameBuffer(frame_buffer(picture, names, window));
  in.readPixels(window.min.y, window.max.y);
  if (names.size() > 1 && names[1].empty()) {
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        Rgba grey = picture.at(x, y);
        picture.set(x, y, {grey[0], grey[0], grey[0], grey[3]});
      }
    }
  }
  return picture;
}

}  // namespace

// Renderers crop the stored pixels to those that they drew, or add a margin, file by file.
Picture decode_exr(const std::filesystem::path& file, Content content) {
  Imf::InputFile in(file.c_str());
  const Names all = names_in(in.header().channels()), names = choose_channels(all, content);
  bool has_chroma = names[0] == "Y" && has(all, "RY");
  Picture stored = has_chroma ? read_luminance_and_chroma(file) : read_channels(in, names);
  Imath::Box2i data = in.header().dataWindow(), shown = in.header().displayWindow();
  if (data == shown) return stored;
  Picture picture(stored.format, shown.size().x + 1, shown.size().y + 1);
  for (int y = std::max(data.min.y, shown.min.y); y <= std::min(data.max.y, shown.max.y); ++y) {
    for (int x = std::max(data.min.x, shown.min.x); x <= std::min(data.max.x, shown.max.x); ++x) {
      picture.set(x - shown.min.x, y - shown.min.y, stored.at(x - data.min.x, y - data.min.y));
    }
  }
  return picture;
}

void encode_exr(const std::filesystem::path& file, const Picture& picture) {
  Names names = picture.format == Format::R32Float ? Names{"Y"} : Names{"R", "G", "B", "A"};
  Imf::Header header(picture.width, picture.height);
  for (const std::string& name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
  Imf::OutputFile out(file.c_str(), header);
  out.setFrameBuffer(frame_buffer(picture, names, header.dataWindow()));
  out.writePixels(picture.height);
}

}  // namespace samples
