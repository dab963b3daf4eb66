#include "texture/image_cache.hpp"

#include "common/fault.hpp"

namespace hipimage::sim {
namespace {

constexpr size_t kCapacity = 32;

}  // namespace

const Image& ImageCache::add(const uint32_t* words) {
  Entry entry{};
  const auto null_words = entry.words;
  std::copy_n(words, entry.words.size(), entry.words.begin());
  try {
    if (entry.words != null_words) entry.image = Image(model_, words, memory_);
  } catch (const Fault& fault) {
    fail("%s\n  descriptor:  %08x %08x %08x %08x %08x %08x %08x %08x", fault.what(), words[0],
         words[1], words[2], words[3], words[4], words[5], words[6], words[7]);
  }
  if (entries_.size() < kCapacity) return entries_.emplace_back(std::move(entry)).image;
  return (entries_[evictions_++ % kCapacity] = std::move(entry)).image;
}

}  // namespace hipimage::sim
