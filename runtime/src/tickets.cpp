#include "tickets.hpp"

#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>

#include <hipimage/detail/checked/enable.hpp>
#include <hipimage/detail/checked/ticket.hpp>

#include "device.hpp"
#include "kernels/launch.hpp"
#include "memory.hpp"
#include "surface/storage.hpp"

namespace hipimage::detail {
namespace {

using checked::Ticket;

std::atomic<bool> g_has_checked_code{false};

bool is_switched_on(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::string_view(value) == "1";
}

class Tickets {
 public:
  static Tickets& all() {
    static auto* tickets = new Tickets;
    return *tickets;
  }

  const Ticket& of(const View& view, bool writes) {
    const std::lock_guard lock(mutex_);
    // hipDeviceReset has taken the tickets of its device's slabs.
    if (!are_live()) {
      images_.clear();
      slabs_.clear();
      marks_ = nullptr;
    }
    // A view of the user's memory has no allocation, and is known by its address alone.
    Image& image = images_[{view.allocation, view.surface.address}];
    const uint32_t levels = writes ? 1U << view.first_level : level_mask(view);
    const auto first = uint32_t(view.first_slice), end = first + view.slices;
    for (const Ticket* ticket : image.tickets) {
      if (ticket->levels == levels && ticket->first_slice == first && ticket->end_slice == end &&
          int(ticket->device) == view.surface.device)
        return *ticket;
    }
    image.name = describe(whole(view.surface));
    const bool has_marks = device_count() > 1 && view.surface.generation != Generation::Nvidia;
    if (has_marks && marks_ == nullptr) marks_ = learn_marks();
    Ticket& ticket = *image.tickets.emplace_back(allocate());
    Ticket& earlier = *image.tickets.front();
    ticket.device = view.surface.device;
    ticket.levels = levels;
    ticket.first_slice = first;
    ticket.end_slice = end;
    ticket.device_count = has_marks ? std::min<size_t>(device_count(), kMostMarks) : 0;
    ticket.device_marks = reinterpret_cast<uint64_t>(marks_);
    ticket.counts_out_of_range = counts_;
    ticket.next = earlier.next;
    __atomic_store_n(&earlier.next, reinterpret_cast<uint64_t>(&ticket), __ATOMIC_RELEASE);
    return ticket;
  }

  void destroy(uint64_t allocation) {
    const std::lock_guard lock(mutex_);
    const auto first = images_.lower_bound({allocation, 0}),
               end = images_.lower_bound({allocation + 1, 0});
    for (auto image = first; image != end && are_live(); ++image) {
      report_counts(image->second);
      for (Ticket* ticket : image->second.tickets) ticket->is_destroyed = 1;
    }
    images_.erase(first, end);
  }

 private:
  struct Image {
    std::string name;
    std::vector<Ticket*> tickets;
  };

  static constexpr size_t kSlabTickets = 1024, kMostMarks = sizeof(Ticket) / sizeof(uint64_t);

  Tickets() {
    if (counts_) std::atexit([] { all().report_all_counts(); });
  }

  bool are_live() const {
    return std::all_of(slabs_.begin(), slabs_.end(),
                       [](const Allocation& slab) { return slab.is_live(); });
  }

  // Never given back, since a handle may be used long after its image is gone.
  Ticket* allocate() {
    if (slabs_.empty() || used_ == kSlabTickets) {
      const BesideCaptures beside_captures;
      void* memory = nullptr;
      check_hip(hipHostMalloc(&memory, kSlabTickets * sizeof(Ticket), hipHostMallocPortable),
                "allocate memory for checks");
      std::memset(memory, 0, kSlabTickets * sizeof(Ticket));
      slabs_.push_back(allocation_at(memory));
      used_ = 0;
    }
    return reinterpret_cast<Ticket*>(slabs_.back().address) + used_++;
  }

  // A device that hipimage does not support keeps a mark of zero, which no kernel has.
  const uint64_t* learn_marks() {
    auto* marks = reinterpret_cast<uint64_t*>(allocate());
    const BesideCaptures beside_captures;
    for (int device = 0; device < std::min(device_count(), int(kMostMarks)); ++device) {
      if (!generation_of_gpu(gpu_of(device))) continue;
      const OnDevice on_device(device);
      hipStream_t stream = nullptr;
      check_hip(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), "make a stream");
      const std::unique_ptr<std::remove_pointer_t<hipStream_t>, hipError_t (*)(hipStream_t)> owner(
          stream, hipStreamDestroy);
      Job job = {};
      job.destination = place_of(reinterpret_cast<uint64_t>(&marks[device]), {});
      job.extent = {1, 1, 1};
      launch(Builtin::Mark, device, job, stream);
      check_hip(hipStreamSynchronize(stream), "tell the devices apart");
    }
    return marks;
  }

  static void report_counts(const Image& image) {
    for (const Ticket* ticket : image.tickets) {
      if (ticket->reads_out_of_range + ticket->writes_out_of_range == 0) continue;
      std::fprintf(stderr,
                   "hipimage: %llu reads and %llu writes were out of range of an image (%s). The "
                   "first was of texel (%d, %d, %d), in %s.\n",
                   ticket->reads_out_of_range, ticket->writes_out_of_range, image.name.c_str(),
                   ticket->first_texel[0], ticket->first_texel[1], ticket->first_texel[2],
                   ticket->first_place);
    }
  }

  void report_all_counts() {
    const std::lock_guard lock(mutex_);
    if (!are_live()) return;
    for (const auto& [key, image] : images_) report_counts(image);
    images_.clear();
  }

  const bool counts_ = is_switched_on("HIPIMAGE_COUNT_OUT_OF_RANGE");
  std::mutex mutex_;
  std::map<std::pair<uint64_t, uint64_t>, Image> images_;
  std::vector<Allocation> slabs_;
  size_t used_ = 0;
  const uint64_t* marks_ = nullptr;
};

}  // namespace

bool checked::enable() { return g_has_checked_code = true; }

bool is_checking() {
  static const bool is_asked_for = is_switched_on("HIPIMAGE_CHECKED");
  return is_asked_for || g_has_checked_code.load(std::memory_order_relaxed);
}

abi::ImageWords with_ticket(abi::ImageWords words, const View& view) {
  if (!is_checking()) return words;
  const bool writes = abi::unpack(words.type).kind != abi::Kind::ReadImage;
  checked::set_ticket(words, reinterpret_cast<uint64_t>(&Tickets::all().of(view, writes)));
  return words;
}

void void_tickets(int device, uint64_t allocation) noexcept {
  if (!is_checking() || allocation == 0) return;
  try {
    wait_for_device(device);
  } catch (const std::exception&) {
    return;  // HIP has ended or failed, so no kernel is left to tell
  }
  Tickets::all().destroy(allocation);
}

}  // namespace hipimage::detail
