#pragma once

#include <stdexcept>
#include <string>

#include <hipimage/detail/export.hpp>

namespace hipimage {

enum class ErrorKind {
  InvalidArgument,  // a value is wrong, past a limit, or does not fit its binding
  Unsupported,      // the GPU or the HIP version cannot do it
  OutOfMemory,
  BadCodeObject,
  Hip,  // a HIP call failed
};

// All that hipimage throws. what() gives the cause and, where there is one, the remedy.
class HIPIMAGE_EXPORT Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ErrorKind kind = ErrorKind::InvalidArgument)
      : std::runtime_error("hipimage: " + message), kind_(kind) {}

  ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

// Throws an Error for a header that is compiled without exceptions.
[[noreturn]] HIPIMAGE_EXPORT void detail_throw(const std::string& message);

}  // namespace hipimage
