#include <hipimage/error.hpp>

namespace hipimage {

void detail_throw(const std::string& message) { throw Error(message); }

}  // namespace hipimage
