#include "drop_in/copy_descriptions.hpp"

#include <hip/hip_version.h>

#include "drop_in/arrays.hpp"

namespace hipimage::detail::drop_in {
namespace {

constexpr bool kHasTwoForms = HIP_VERSION_MAJOR < 6 && kHasDriverCopy;

size_t texel_size(hipArray_const_t array) {
  return format_info(array_of(array)->view.format()).bytes;
}

// From the enumerators of the headers that we are built with.
MemoryType type_of(hipMemoryType type) {
  if (type == hipMemoryTypeHost) return MemoryType::Host;
  if (type == hipMemoryTypeDevice) return MemoryType::Device;
  if (type == hipMemoryTypeArray) return MemoryType::Array;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  return type == hipMemoryTypeUnified ? MemoryType::Unified : MemoryType();
}

// Null unless the side has a type, and a pointer of that type.
const void* pointer_in(const DriverSide& side) {
  switch (side.type) {
    case MemoryType::Host:
      return side.host;
    case MemoryType::Array:
      return side.array;
    case MemoryType::Device:
    case MemoryType::Unified:
      return side.device;
  }
  return nullptr;
}

bool is_whole(const DriverCopy& copy) {
  return pointer_in(copy.from) != nullptr && pointer_in(copy.to) != nullptr;
}

// The value need not be one that these headers' enumeration can hold.
MemoryType later_type_at(const void* place) {
  MemoryType type;
  std::memcpy(&type, place, sizeof type);
  return type;
}

Side side_of(const DriverSide& side, hipExtent size) {
  if (pointer_in(side) == nullptr) {
    fail("a side of the copy has no memory type, or a null pointer for the type that it has");
  }
  if (side.type == MemoryType::Array) return in_array(side.array, side.at);
  const size_t pitch = side.pitch != 0 ? side.pitch : side.at.x + size.width;
  if (pitch < size.width && (size.height > 1 || size.depth > 1)) {
    fail("the pitch is ", pitch, " bytes, but the copy's rows have ", size.width);
  }
  const size_t height = side.height != 0 ? side.height : side.at.y + size.height;
  return {nullptr, {const_cast<void*>(pointer_in(side)), pitch, size.width, height}, side.at};
}

}  // namespace

DriverCopy driver_copy_of(const HIP_MEMCPY3D& copy) {
  if constexpr (kHasTwoForms) {
    // The earlier form has the low half of a device pointer there.
    const MemoryType type =
        later_type_at(reinterpret_cast<const char*>(&copy) + offsetof(DriverSide, type));
    if (type == MemoryType::Host || type == MemoryType::Device || type == MemoryType::Array ||
        type == MemoryType::Unified) {
      return reinterpret_cast<const DriverCopy&>(copy);
    }
  }
  return {{{copy.srcXInBytes, copy.srcY, copy.srcZ},
           copy.srcLOD,
           type_of(copy.srcMemoryType),
           copy.srcHost,
           copy.srcDevice,
           copy.srcArray,
           copy.srcPitch,
           copy.srcHeight},
          {{copy.dstXInBytes, copy.dstY, copy.dstZ},
           copy.dstLOD,
           type_of(copy.dstMemoryType),
           copy.dstHost,
           copy.dstDevice,
           copy.dstArray,
           copy.dstPitch,
           copy.dstHeight},
          {copy.WidthInBytes, copy.Height, copy.Depth}};
}

DriverCopy driver_copy_of(const hip_Memcpy2D& copy) {
  const auto with = [&](MemoryType from, MemoryType to) -> DriverCopy {
    return {{{copy.srcXInBytes, copy.srcY, 0},
             0,
             from,
             copy.srcHost,
             copy.srcDevice,
             copy.srcArray,
             copy.srcPitch,
             0},
            {{copy.dstXInBytes, copy.dstY, 0},
             0,
             to,
             copy.dstHost,
             copy.dstDevice,
             copy.dstArray,
             copy.dstPitch,
             0},
            {copy.WidthInBytes, copy.Height, 1}};
  };
  const DriverCopy own = with(type_of(copy.srcMemoryType), type_of(copy.dstMemoryType));
  const DriverCopy later =
      with(later_type_at(&copy.srcMemoryType), later_type_at(&copy.dstMemoryType));
  return kHasTwoForms && !is_whole(own) && (is_whole(later) || names_array(later)) ? later : own;
}

hip_Memcpy2D for_hip(const hip_Memcpy2D& copy) {
  hip_Memcpy2D result = copy;
  const DriverCopy read = driver_copy_of(copy);
  if (kHasTwoForms && is_whole(read)) {
    std::memcpy(&result.srcMemoryType, &read.from.type, sizeof(MemoryType));
    std::memcpy(&result.dstMemoryType, &read.to.type, sizeof(MemoryType));
  }
  return result;
}

Copy copy_of(const DriverCopy& copy) {
  if (copy.size.width == 0 || copy.size.height == 0 || copy.size.depth == 0) return {};
  return {side_of(copy.to, copy.size), side_of(copy.from, copy.size), copy.size};
}

Copy copy_of(const hipMemcpy3DParms& copy) {
  if ((copy.srcArray != nullptr) == (copy.srcPtr.ptr != nullptr) ||
      (copy.dstArray != nullptr) == (copy.dstPtr.ptr != nullptr)) {
    fail("the source and the destination must each be an array or a pointer, and not both");
  }
  Copy result = {{copy.dstArray, copy.dstPtr, copy.dstPos},
                 {copy.srcArray, copy.srcPtr, copy.srcPos},
                 copy.extent};
  if (!names_array(copy)) return result;
  const size_t texel = texel_size(copy.srcArray != nullptr ? copy.srcArray : copy.dstArray);
  if (const size_t other = copy.dstArray != nullptr ? texel_size(copy.dstArray) : texel;
      other != texel) {
    fail("the arrays' texels have ", texel, " and ", other, " bytes, but must have the same");
  }
  auto in_bytes = [&](size_t& texels) { texels = checked_int(texels, "an x or a width") * texel; };
  in_bytes(result.size.width);
  if (copy.srcArray != nullptr) in_bytes(result.from.at.x);
  if (copy.dstArray != nullptr) in_bytes(result.to.at.x);
  return result;
}

hipMemcpy3DParms parameters_of(const PeerCopy& copy) {
  const auto& [from, to, size] = copy;
  return {from.array, from.at, from.memory, to.array, to.at, to.memory, size, hipMemcpyDefault};
}

hipMemcpy3DParms parameters_of(const BatchCopy& copy) {
  using Operand = BatchCopy::Operand;
  const size_t texel =
      texel_size((copy.from.type == Operand::kArray ? copy.from : copy.to).array.handle);
  const auto side = [&](const Operand& operand) -> decltype(PeerCopy::from) {
    if (operand.type == Operand::kArray) return {operand.array.handle, operand.array.at, {}, 0};
    if (operand.type != Operand::kPointer) fail("an operand is neither a pointer nor an array");
    const auto& memory = operand.memory;
    const size_t row = texel * (memory.row_texels != 0 ? memory.row_texels : copy.size.width);
    return {nullptr,
            {},
            {memory.start, row, row, memory.slice_rows != 0 ? memory.slice_rows : copy.size.height},
            0};
  };
  return parameters_of(PeerCopy{side(copy.from), side(copy.to), copy.size});
}

}  // namespace hipimage::detail::drop_in
