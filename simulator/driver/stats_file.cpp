#include "driver/stats_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <cstring>

#include "common/fault.hpp"
#include "common/text.hpp"

namespace hipimage::sim {
namespace {

constexpr std::string_view kOpening = "{\"dispatches\": [";
constexpr std::string_view kClosing = "\n]}\n";

// Processes agree through locks on two bytes: one held while writing, one shared for life.
enum LockByte { kWriting, kInUse };

bool lock_byte(int file, LockByte byte, short type, int command = F_OFD_SETLKW) {
  struct flock lock{};
  lock.l_type = type;
  lock.l_start = byte;
  lock.l_len = 1;
  return fcntl(file, command, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

class WritingLock {
 public:
  explicit WritingLock(int file) : file_(file) { lock_byte(file_, kWriting, F_WRLCK); }
  ~WritingLock() { lock_byte(file_, kWriting, F_UNLCK); }
  WritingLock(const WritingLock&) = delete;
  WritingLock& operator=(const WritingLock&) = delete;

 private:
  int file_;
};

std::string quoted(const std::string& text) {
  std::string result = "\"";
  for (const char c : text) {
    const bool plain = c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' ';
    result += plain ? std::string(1, c) : format("\\u%04x", c);
  }
  return result + '"';
}

std::string to_json(const DispatchRecord& record) {
  std::string counts;
  for (const auto& [mnemonic, count] : record.instructions) {
    counts += format("%s\"%s\": %" PRIu64, counts.empty() ? "" : ", ", mnemonic.c_str(), count);
  }
  return format(
      "{\"kernel\": %s, \"symbol\": %s, \"gpu\": \"%s\", \"wave_size\": %d, "
      "\"waves\": %" PRIu64 ", \"image_dwords\": %" PRIu64 ", \"instructions\": {%s}}",
      quoted(record.name.source).c_str(), quoted(record.name.symbol).c_str(), record.gpu,
      record.wave_size, record.waves, record.image_dwords, counts.c_str());
}

}  // namespace

StatsFile::StatsFile(const std::string& path)
    : path_(path), file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (file_ < 0) fail("cannot open the stats file %s: %s", path.c_str(), std::strerror(errno));
  const WritingLock writing(file_);
  if (lock_byte(file_, kInUse, F_WRLCK, F_OFD_SETLK)) {
    if (ftruncate(file_, 0) != 0) fail("the stats file %s is not a regular file", path.c_str());
    write_at(0, std::string(kOpening).append(kClosing));
  }
  lock_byte(file_, kInUse, F_RDLCK);
}

void StatsFile::write_at(long offset, const std::string& text) const {
  if (pwrite(file_, text.data(), text.size(), offset) != static_cast<ssize_t>(text.size())) {
    fail("cannot write the stats file %s: %s", path_.c_str(), std::strerror(errno));
  }
}

void StatsFile::append(const DispatchRecord& record) {
  const std::string entry = to_json(record).append(kClosing);
  const std::lock_guard lock(mutex_);
  const WritingLock writing(file_);
  const long end = lseek(file_, 0, SEEK_END) - static_cast<long>(kClosing.size());
  const long empty = kOpening.size();
  if (end < empty) {
    write_at(0, std::string(kOpening) + '\n' + entry);  // the program emptied it
  } else {
    write_at(end, (end == empty ? "\n" : ",\n") + entry);
  }
}

}  // namespace hipimage::sim
