// Append and consume counters, which hand each lane a slot with one atomic for the whole wave.
#pragma once

#include <hipimage/detail/abi.hpp>
#include <hipimage/detail/macros.hpp>
#include <hipimage/detail/operations.hpp>

namespace hipimage {
namespace detail {

template <class T>
class BasicCounter {
 public:
  using Value = T;

  BasicCounter() = default;

  // Counts in this device memory, which the caller sets before a launch and reads after it.
  HIPIMAGE_HOST_DEVICE explicit BasicCounter(Value* device_memory) {
    words_.address = reinterpret_cast<abi::u64>(device_memory);
    words_.bytes = sizeof(Value);
  }

#if HIPIMAGE_GPU_LANGUAGE
  // One kernel may use one of these on a counter, not both. Each wraps around, and orders no other
  // access to memory.

  // Gives the value before, which is the slot to append at.
  HIPIMAGE_DEVICE Value increment() const { return count<op::Count::Increment>(); }
  // Gives the value after, which is the slot to consume.
  HIPIMAGE_DEVICE Value decrement() const { return count<op::Count::Decrement>(); }
#endif

  // The counter's number within this kernel, or -1 if it came from memory.
  HIPIMAGE_HOST_DEVICE int id() const {
#if HIPIMAGE_DEVICE_PASS
    return op::image_id(words_.id);
#else
    return words_.id;
#endif
  }

  // For the runtime.
  constexpr const abi::CounterWords& detail_words() const { return words_; }

 private:
  static constexpr abi::u32 kType = abi::pack(abi::counter_type(sizeof(Value)));

#if HIPIMAGE_GPU_LANGUAGE
  template <op::Count kMode>
  HIPIMAGE_DEVICE Value count() const {
    op::Int2 address;
    __builtin_memcpy(&address, &words_.address, sizeof address);
    return Value(op::count(kType, address, kMode));
  }
#endif

  abi::CounterWords words_;
  HIPIMAGE_TAG(abi::unpack(kType))
};

}  // namespace detail

// Handles of 16 bytes that own nothing, and are null by default.
using Counter = detail::BasicCounter<unsigned int>;
using Counter64 = detail::BasicCounter<unsigned long long>;

}  // namespace hipimage
