#include "memory.hpp"

#include "device.hpp"
#include "fail.hpp"

namespace hipimage::detail {
namespace {

hipError_t ask_number(uint64_t address, uint64_t& number) {
  const hipError_t status = hipPointerGetAttribute(&number, HIP_POINTER_ATTRIBUTE_BUFFER_ID,
                                                   reinterpret_cast<hipDeviceptr_t>(address));
  if (status != hipSuccess) (void)hipGetLastError();
  return status;
}

}  // namespace

bool Allocation::is_live() const {
  uint64_t now = number;
  return number == 0 || (ask_number(address, now) != hipErrorInvalidValue && now == number);
}

Allocation allocation_at(const void* start) {
  Allocation allocation = {reinterpret_cast<uint64_t>(start), 0};
  (void)ask_number(allocation.address, allocation.number);
  return allocation;
}

void require_live(Allocation allocation, const char* owner) {
  if (allocation.is_live()) return;
  fail("the memory of ", owner,
       " is gone, by hipDeviceReset or because its Image or ExternalMemory was destroyed; ",
       "make it again");
}

const View& live_view(const ImageView& image) {
  const View& view = image.detail_view();
  require_live({view.surface.address, view.allocation}, "the image");
  return view;
}

DeviceMemory::DeviceMemory(int device, size_t bytes, const std::string& purpose) : device_(device) {
  OnDevice on_device(device);
  size_t free = 0, total = 0;
  hipError_t status = hipMalloc(&data_, bytes);
  if (status == hipErrorOutOfMemory && hipMemGetInfo(&free, &total) == hipSuccess) {
    (void)hipGetLastError();
    fail_with(ErrorKind::OutOfMemory, "device ", device, " has not enough memory for ", purpose,
              ": it needs ", bytes, " bytes, and ", free, " of ", total, " are free");
  }
  check_hip(status, "allocate memory");
  number_ = allocation_at(data_).number;
}

DeviceMemory::~DeviceMemory() {
  quietly_on_device(device_, [&] {
    if (allocation().is_live()) (void)hipFree(data_);
  });
}

std::optional<KnownMemory> identify(const void* pointer, size_t bytes) {
  // The values of the attributes' memory type differ between HIP 5 and 6, so it is not used.
  hipPointerAttribute_t attributes = {};
  if (hipPointerGetAttributes(&attributes, pointer) != hipSuccess) (void)hipGetLastError();
  if (attributes.devicePointer == nullptr) return std::nullopt;

  // For memory that was imported at an offset, HIP gives an address without it.
  void* on_device =
      attributes.hostPointer != nullptr ? attributes.devicePointer : const_cast<void*>(pointer);
  auto address = reinterpret_cast<uint64_t>(on_device);
  hipDeviceptr_t start = nullptr;
  size_t size = 0;
  if (hipMemGetAddressRange(&start, &size, on_device) != hipSuccess) {
    (void)hipGetLastError();
  } else if (size_t offset = address - reinterpret_cast<uint64_t>(start);
             offset < size && bytes > size - offset) {
    fail(bytes, " bytes are needed at ", pointer, ", but its allocation ends after ",
         size - offset);
  }
  return KnownMemory{address, attributes.device,
                     attributes.hostPointer != nullptr || attributes.isManaged != 0};
}

}  // namespace hipimage::detail
