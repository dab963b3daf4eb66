// What a buffer's usage bits in the binding table add up to.
#pragma once

#include <hipimage/detail/abi.hpp>

namespace hipimage::detail {

constexpr bool buffer_may_be_written(abi::u32 usage) {
  constexpr abi::u32 kWrites =
      abi::kUsageWritesDwords | abi::kUsageWritesBytes | abi::kUsageAtomic | abi::kUsageConflict;
  if ((usage & abi::kUsageConstant) != 0) return false;
  return (usage & abi::kUsageClassified) == 0 || (usage & kWrites) != 0;
}

// The first that applies.
constexpr const char* pointer_class_name(abi::u32 usage) {
  if ((usage & abi::kUsageConstant) != 0) return "constant";
  if ((usage & abi::kUsageClassified) == 0) return "unknown";
  if ((usage & abi::kUsageConflict) != 0) return "conflict";
  if (!buffer_may_be_written(usage) && (usage & abi::kUsageReads) == 0) return "unused";
  if ((usage & abi::kUsageAliased) != 0) return "aliased";
  if ((usage & (abi::kUsageWritesBytes | abi::kUsageAtomic)) != 0) return "bytes";
  return (usage & abi::kUsageWritesDwords) != 0 ? "dwords" : "read_only";
}

}  // namespace hipimage::detail
