// The file formats behind picture.hpp.
#pragma once

#include "picture.hpp"

namespace samples {

Picture decode_png(const std::filesystem::path& file);
Picture decode_exr(const std::filesystem::path& file, Content content);
void encode_png(const std::filesystem::path& file, const Picture& unorm_picture);
void encode_exr(const std::filesystem::path& file, const Picture& float_picture);

}  // namespace samples
