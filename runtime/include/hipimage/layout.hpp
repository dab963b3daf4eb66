#pragma once

namespace hipimage {

// How an image's texels lie in memory. It is part of a handle's type.
enum class Layout : unsigned {
  Native = 0,  // as the GPU's texture unit wants them
  Plain = 1,   // ordinary memory in upload order
};

}  // namespace hipimage
