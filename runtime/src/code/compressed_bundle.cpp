#include "code/compressed_bundle.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

namespace hipimage::detail {
namespace {

constexpr int kNewestVersion = 3;
constexpr int kZlib = 0, kZstd = 1;
constexpr size_t kStepBytes = 1 << 16;

// What one call of a decompressor did.
struct Progress {
  size_t read, written;
  bool is_last;
};

[[noreturn]] void fail_damaged(const std::string& cause) {
  fail_code("the compressed bundle is truncated or damaged: ", cause);
}

// Runs `step` to the end of the stream, which it takes off the front of `in`.
template <class Decompress>
std::string expand(Bytes& in, uint64_t size, Decompress step) {
  std::string out, buffer(kStepBytes, '\0');
  for (bool is_last = false; !is_last;) {
    Progress done = step(in.substr(0, kStepBytes), buffer);
    is_last = done.is_last;
    if (!is_last && done.read == 0 && done.written == 0) fail_damaged("its data ends early");
    if (done.written > size - out.size()) fail_damaged(text("it holds over ", size, " bytes"));
    in.remove_prefix(done.read);
    out.append(buffer, 0, done.written);
  }
  if (out.size() != size) fail_damaged(text("it holds ", out.size(), " bytes, not ", size));
  return out;
}

std::string expand_zlib(Bytes& data, uint64_t size) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
  return expand(data, size, [&](Bytes in, std::string& out) {
    stream.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream.avail_in = in.size();
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = out.size();
    int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      fail_damaged(stream.msg != nullptr ? stream.msg : zError(status));
    }
    return Progress{in.size() - stream.avail_in, out.size() - stream.avail_out,
                    status == Z_STREAM_END};
  });
}

std::string expand_zstd(Bytes& data, uint64_t size) {
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  return expand(data, size, [&](Bytes in, std::string& out) {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    size_t status = ZSTD_decompressStream(context.get(), &to, &from);
    if (ZSTD_isError(status) != 0) fail_damaged(ZSTD_getErrorName(status));
    return Progress{from.pos, to.pos, status == 0};
  });
}

}  // namespace

std::string take_compressed_bundle(Bytes& bytes, uint64_t most_bytes) {
  constexpr const char* kHeader = "the compressed bundle's header";
  ByteReader reader(bytes, /*after the magic*/ 4);
  int version = reader.read<uint16_t>(kHeader), method = reader.read<uint16_t>(kHeader);
  if (version < 1 || version > kNewestVersion) {
    fail_code("the compressed bundle has version ", version, ", and this hipimage reads 1 to ",
              kNewestVersion, "; update hipimage or build without --offload-compress");
  }
  if (method != kZlib && method != kZstd) {
    fail_code("the bundle is compressed by method ", method,
              ", which is neither zlib nor zstd; build without --offload-compress");
  }
  auto read_size = [&]() -> uint64_t {
    return version == 3 ? reader.read<uint64_t>(kHeader) : reader.read<uint32_t>(kHeader);
  };
  // Version 1 does not say where it ends, but its stream does.
  Bytes whole = version == 1 ? bytes : slice(bytes, 0, read_size(), "the compressed bundle");
  uint64_t size = read_size();
  reader.take(/*a hash that names the contents*/ 8, kHeader);
  if (reader.offset() > whole.size()) fail_damaged("it is shorter than its header");
  if (size > most_bytes) fail_too_large("the decompressed code");

  Bytes data = whole.substr(reader.offset());
  std::string bundle = method == kZlib ? expand_zlib(data, size) : expand_zstd(data, size);
  bytes.remove_prefix(whole.size() - data.size());
  return bundle;
}

}  // namespace hipimage::detail
