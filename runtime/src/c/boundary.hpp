// What every function of the C interface does: check its pointers, structs and handles, and turn
// exceptions into a status.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <unordered_map>

#include <hipimage/hipimage.h>
#include <hipimage/image_view.hpp>
#include <hipimage/sampler.hpp>

#include "fail.hpp"

namespace hipimage::detail::c {

struct InvalidHandle : Error {
  using Error::Error;
};

// Keeps the exception's message for hipimageGetLastErrorString.
hipimageStatus_t report(const char* function, const std::exception& error) noexcept;

template <class Body>
hipimageStatus_t guard(const char* function, Body body) {
  try {
    body();
    return hipimageSuccess;
  } catch (const std::exception& error) {
    return report(function, error);
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) fail('`', name, "` is null");
  return pointer;
}

// The `size` that a caller's struct starts with. No struct has grown yet, so none may be shorter.
// A new field must default to zero, and programs built without it must still be accepted.
template <class Struct>
size_t size_of(const Struct* given, const char* name) {
  constexpr size_t kLongest = 1024;
  size_t size = required(given, name)->size;
  if (size < sizeof(Struct) || size > kLongest) {
    fail('`', name, "->size` is ", size, ", but the struct has ", sizeof(Struct),
         " bytes; begin with its _INIT macro");
  }
  return size;
}

// A later version's struct is accepted if the fields that we do not know are zero.
template <class Struct>
const Struct& read_struct(const Struct* given, const char* name) {
  size_t size = size_of(given, name);
  const char* bytes = reinterpret_cast<const char*>(given);
  if (std::any_of(bytes + sizeof(Struct), bytes + size, [](char byte) { return byte != 0; })) {
    fail_with(ErrorKind::Unsupported, '`', name,
              "` sets fields that this version of hipimage lacks; use a newer one");
  }
  return *given;
}

template <class Struct>
void write_struct(Struct* given, const char* name, Struct value) {
  value.size = size_of(given, name);
  std::memset(given, 0, value.size);
  *given = value;
}

// A handle is a number that is never used again, so one that is stale or of another kind is
// noticed.
inline std::atomic<uintptr_t> last_handle = 0;

template <class Handle, class Object>
class Handles {
 public:
  template <class Maker>
  static void create(Handle* handle, const char* name, Maker make) {
    *required(handle, name) = nullptr;
    auto object = std::make_shared<Object>(make());
    auto number = reinterpret_cast<Handle>(++last_handle);
    std::lock_guard lock(table().mutex);
    table().objects.emplace(number, object);
    *handle = number;
  }

  static std::shared_ptr<Object> find(Handle handle, const char* name) {
    std::lock_guard lock(table().mutex);
    auto found = table().objects.find(handle);
    if (found != table().objects.end()) return found->second;
    throw InvalidHandle(
        text('`', name, handle ? "` was destroyed, or is another kind of handle" : "` is null"));
  }

  static void destroy(Handle handle, const char* name) {
    if (handle == nullptr) return;
    // Held until the lock is released, since freeing it may wait for the GPU.
    std::shared_ptr<Object> object = find(handle, name);
    std::lock_guard lock(table().mutex);
    table().objects.erase(handle);
  }

 private:
  struct Table {
    std::mutex mutex;
    std::unordered_map<Handle, std::shared_ptr<Object>> objects;
  };

  // Never destroyed, so that handles can be used while the program exits.
  static Table& table() {
    static auto* table = new Table;
    return *table;
  }
};

struct SharedView {
  ImageView view;
  std::shared_ptr<const void> owner;  // null for the user's memory
};

using Images = Handles<hipimageImage_t, SharedView>;
using Samplers = Handles<hipimageSampler_t, Sampler>;

}  // namespace hipimage::detail::c
