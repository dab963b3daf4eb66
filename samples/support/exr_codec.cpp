#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>

#include <algorithm>

#include "exr_channels.hpp"
#include "picture_codecs.hpp"

namespace samples {
namespace {

using Names = std::vector<std::string>;

std::vector<ExrPart> parts_of(const Imf::MultiPartInputFile& in) {
  std::vector<ExrPart> parts(in.parts());
  for (int i = 0; i < in.parts(); ++i) {
    const Imf::Header& header = in.header(i);
    if (in.parts() > 1) {
      parts[i].name = header.name();
      // Its pixels are lists of samples, with a Z for each.
      if (Imf::isDeepData(header.type())) continue;
    }
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
      parts[i].channels.emplace_back(channel.name());
    }
  }
  return parts;
}

Imf::FrameBuffer frame_buffer(const Picture& picture, const Names& names,
                              const Imath::Box2i& window) {
  Imf::FrameBuffer buffer;
  for (size_t c = 0; c < names.size(); ++c) {
    if (names[c].empty()) continue;
    size_t pixel = picture.pixel_bytes();
    buffer.insert(names[c], Imf::Slice::Make(Imf::FLOAT, &picture.bytes[c * sizeof(float)], window,
                                             pixel, pixel * picture.width));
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

Picture read_channels(Imf::InputPart& in, const ExrChannels& channels) {
  const Names& names = channels.names;
  Imath::Box2i window = in.header().dataWindow();
  Picture picture(names.size() == 1 ? Format::R32Float : Format::Rgba32Float, window.size().x + 1,
                  window.size().y + 1);
  in.setFrameBuffer(frame_buffer(picture, names, window));
  in.readPixels(window.min.y, window.max.y);
  if (names.size() == 1) return picture;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      Rgba color = picture.at(x, y);
      if (channels.is_grey) color[1] = color[2] = color[0];
      if (names[3].empty()) color[3] = 1;
      picture.set(x, y, color);
    }
  }
  return picture;
}

}  // namespace

// Renderers crop the stored pixels to those that they drew, or add a margin, file by file.
Picture decode_exr(const std::filesystem::path& file, Content content) {
  Imf::MultiPartInputFile parts(file.c_str());
  const ExrChannels channels = choose_channels(parts_of(parts), content);
  Imf::InputPart in(parts, channels.part);
  const bool has_chroma = channels.is_grey && in.header().channels().findChannel("RY") != nullptr;
  if (has_chroma && channels.part != 0) {
    throw std::runtime_error("luminance with chroma can be read only from the first part");
  }
  Picture stored = has_chroma ? read_luminance_and_chroma(file) : read_channels(in, channels);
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
