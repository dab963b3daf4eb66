// A kernel's argument block, filled and checked by its binding table.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include <hipimage/image_view.hpp>
#include <hipimage/sampler.hpp>

#include "loaded_module.hpp"
#include "memory.hpp"
#include "surface/overlap.hpp"

namespace hipimage::detail {

class ArgumentBlock {
 public:
  explicit ArgumentBlock(std::shared_ptr<const LoadedKernel> kernel);
  ArgumentBlock(const ArgumentBlock& other);
  ArgumentBlock& operator=(const ArgumentBlock&) = delete;
  ~ArgumentBlock() = default;

  void bind_image(abi::Kind kind, int id, const ImageView& image);
  void bind_sampler(int id, const Sampler& sampler);
  void bind_counter(int id, const abi::CounterWords& counter);
  void bind_buffer(int id, const void* pointer, size_t bytes);
  void set_image_argument(int argument, const ImageView& image);
  void set_argument(int argument, const void* bytes, size_t size);

  // Throws unless the block is complete and its parts agree.
  void check_for_launch() const;

  // Keep the decoded copies of compressed images up to date, around a launch.
  void decode_what_is_read(hipStream_t stream) const;
  void decode_what_was_written(hipStream_t stream) const;

  const LoadedKernel& kernel() const { return *kernel_; }
  // One pointer for each argument, as HIP takes them.
  void** pointers() const { return const_cast<void**>(pointers_.data()); }

 private:
  enum class Source : char { None, Id, Value };
  // Two resources that may not overlap.
  struct Apart {
    size_t first, second;
    const char* reason;
  };

  const KernelTable& table() const { return kernel_->table; }
  size_t find_resource(abi::Kind kind, int id) const;
  const abi::ArgumentRecord& find_argument(int argument) const;
  void bind_image(size_t resource, const ImageView& image);
  void store(size_t resource, const void* bytes, Source source);
  void check_handle(size_t resource, const abi::ImageWords& words) const;
  void check_counter(size_t resource, const abi::CounterWords& counter) const;
  void check_live() const;
  void check_complete() const;
  void check_samplers() const;
  void check_overlaps() const;
  Extent extent_of(size_t resource) const;
  Sampler sampler_at(size_t resource) const;
  std::string label(size_t resource) const;
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const;

  std::shared_ptr<const LoadedKernel> kernel_;
  std::vector<char> bytes_;
  std::vector<void*> pointers_;
  std::vector<Source> sources_;                  // for each resource
  std::vector<size_t> buffer_bytes_;             // for each resource; 0 if unknown
  std::vector<Allocation> allocations_;          // for each resource that was bound as an image
  std::vector<std::optional<View>> compressed_;  // for each resource that has a decoded copy
  std::vector<char> has_value_;                  // for each argument
  std::vector<Apart> apart_;
  // Whether the block has passed its checks since it last changed. Threads may launch it at once.
  mutable std::atomic<bool> is_checked_{false};
};

}  // namespace hipimage::detail
