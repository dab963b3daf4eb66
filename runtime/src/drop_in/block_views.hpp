// Textures that read an array's texels as compressed blocks.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "image_memory.hpp"
#include "surface/views.hpp"

namespace hipimage::detail::drop_in {

// Without a texture unit such a texture reads a decoded copy of the array, which every copy into
// the array renews. What kernels and graphs write cannot be seen, so they and a decoded copy
// exclude each other. An array shares this with its levels.
class BlockViews {
 public:
  struct Texture {
    View view;
    std::shared_ptr<ImageMemory> decoded;  // null on a Radeon
  };

  // `blocks` is the part of the array that the texture reads.
  Texture read_as(const View& blocks, Format compressed);

  // After a copy into that part of the array. Without a stream, it waits for its end.
  void renew(const Piece& written, std::optional<hipStream_t> stream);

  // These throw if there is a decoded copy. A surface counts while it holds the result.
  std::shared_ptr<void> allow_surface();
  void allow_graph();

 private:
  void require_no_copy(const char* writer) const;

  std::mutex mutex_;
  std::map<Format, std::weak_ptr<ImageMemory>> decoded_;
  std::weak_ptr<void> surfaces_;
  bool is_in_graph_ = false;
};

}  // namespace hipimage::detail::drop_in
