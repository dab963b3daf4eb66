// Reads untrusted bytes, with every access checked.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "fail.hpp"

namespace hipimage::detail {

using Bytes = std::string_view;

template <class... Parts>
[[noreturn]] void fail_code(const Parts&... parts) {
  fail_with(ErrorKind::BadCodeObject, parts...);
}

// For a file, and again for all that its compressed bundles hold.
constexpr uint64_t kMaxCodeBytes = uint64_t{2} << 30;

[[noreturn]] inline void fail_too_large(const char* what) {
  fail_code(what, " is larger than the limit of ", kMaxCodeBytes >> 30,
            " GiB; build it for fewer GPUs, or split it");
}

inline Bytes slice(Bytes bytes, uint64_t offset, uint64_t size, const char* what) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    fail_code("the code is truncated or damaged: ", what, " takes ", size, " bytes at offset ",
              offset, ", but there are only ", bytes.size());
  }
  return bytes.substr(offset, size);
}

inline bool starts_with(Bytes bytes, Bytes prefix) {
  return bytes.substr(0, prefix.size()) == prefix;
}

// A file's tables can point at the same bytes any number of times. This keeps the time and memory
// that reading takes in proportion to the file's size, with room for what linkers really share.
class ReadLimit {
 public:
  explicit ReadLimit(Bytes file) : room_(4 * file.size()) {}

  Bytes count(Bytes part) {
    if (part.size() > room_) fail_code("the code is damaged: its parts overlap");
    room_ -= part.size();
    return part;
  }

  // The text at `offset` in a table of zero-terminated ones.
  Bytes name_at(Bytes table, uint64_t offset, const char* what) {
    slice(table, offset, 1, what);
    return count(table.substr(offset, table.find('\0', offset) - offset));
  }

 private:
  uint64_t room_;
};

class ByteReader {
 public:
  explicit ByteReader(Bytes bytes, uint64_t offset = 0) : bytes_(bytes), offset_(offset) {}

  Bytes take(uint64_t size, const char* what) {
    Bytes taken = slice(bytes_, offset_, size, what);
    offset_ += size;
    return taken;
  }

  template <class T>
  T read(const char* what) {
    T value;
    Bytes taken = take(sizeof value, what);
    std::memcpy(&value, taken.data(), taken.size());
    return value;
  }

  template <class T>
  std::vector<T> read_list(uint32_t count, const char* what) {
    Bytes taken = take(uint64_t{count} * sizeof(T), what);
    std::vector<T> list(count);
    if (count > 0) std::memcpy(list.data(), taken.data(), taken.size());
    return list;
  }

  void align_to_word() { offset_ = (offset_ + 3) / 4 * 4; }
  uint64_t offset() const { return offset_; }
  bool at_end() const { return offset_ >= bytes_.size(); }

 private:
  Bytes bytes_;
  uint64_t offset_;
};

}  // namespace hipimage::detail
