#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>

#include "picture_codecs.hpp"

namespace samples {
namespace {

using Names = std::vector<std::string>;

// A file without R, G and B may still have one layer that does, as in "beauty.R".
Names choose_channels(const Imf::ChannelList& channels) {
  Names all, layers;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    std::string name = channel.name();
    all.push_back(name);
    if (name.size() > 2 && name.substr(name.size() - 2) == ".R")
      layers.push_back(name.substr(0, name.size() - 1));
  }
  if (all.size() == 1) return all;
  if (channels.findChannel("R")) return {"R", "G", "B", "A"};
  if (channels.findChannel("Y") && !channels.findChannel("RY")) return {"Y", "", "", "A"};
  if (layers.size() == 1)
    return {layers[0] + "R", layers[0] + "G", layers[0] + "B", layers[0] + "A"};
  std::string list;
  for (const std::string& name : all) list += " " + name;
  throw std::runtime_error(
      "cannot tell which channels hold the picture; save it with R, G and B. It has" + list);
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

}  // namespace

Picture decode_exr(const std::filesystem::path& file) {
  Imf::InputFile in(file.c_str());
  Names names = choose_channels(in.header().channels());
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

void encode_exr(const std::filesystem::path& file, const Picture& picture) {
  Names names = picture.format == Format::R32Float ? Names{"Y"} : Names{"R", "G", "B", "A"};
  Imf::Header header(picture.width, picture.height);
  for (const std::string& name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
  Imf::OutputFile out(file.c_str(), header);
  out.setFrameBuffer(frame_buffer(picture, names, header.dataWindow()));
  out.writePixels(picture.height);
}

}  // namespace samples
