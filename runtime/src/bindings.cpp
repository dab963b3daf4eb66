// The public faces of a loaded kernel and its argument block.
#include <hipimage/module.hpp>

#include "argument_block.hpp"
#include "device.hpp"
#include "fail.hpp"

namespace hipimage {
namespace {

using detail::abi::Kind;

const detail::LoadedKernel& loaded(const std::shared_ptr<const detail::LoadedKernel>& kernel) {
  if (!kernel) detail::fail("the kernel was moved from");
  return *kernel;
}

}  // namespace

Kernel::Kernel(std::shared_ptr<const detail::LoadedKernel> kernel) : kernel_(std::move(kernel)) {}

const std::string& Kernel::name() const { return loaded(kernel_).name; }

hipFunction_t Kernel::function() const { return loaded(kernel_).function; }

void Kernel::launch(dim3 grid, dim3 block, const Bindings& bindings, hipStream_t stream,
                    size_t shared_bytes) const {
  const detail::LoadedKernel& kernel = loaded(kernel_);
  const detail::ArgumentBlock& arguments = *bindings.block_;
  if (&arguments.kernel() != &kernel) {
    detail::fail("kernel `", kernel.name, "`: the bindings were made for `",
                 arguments.kernel().name,
                 arguments.kernel().name == kernel.name ? "` of another module" : "`");
  }
  arguments.check_for_launch();
  detail::check_stream(stream, kernel.device);
  detail::OnDevice on_device(kernel.device);
  arguments.decode_what_is_read(stream);
  detail::launch_function(kernel.function, grid, block, shared_bytes, stream, arguments.pointers(),
                          kernel.name);
  arguments.decode_what_was_written(stream);
}

Bindings::Bindings(const Kernel& kernel) {
  loaded(kernel.kernel_);
  block_ = std::make_unique<detail::ArgumentBlock>(kernel.kernel_);
}

Bindings::Bindings(const Bindings& other)
    : block_(std::make_unique<detail::ArgumentBlock>(*other.block_)) {}

Bindings& Bindings::operator=(const Bindings& other) {
  if (this != &other) block_ = std::make_unique<detail::ArgumentBlock>(*other.block_);
  return *this;
}

Bindings::~Bindings() = default;

Bindings& Bindings::read_image(int id, const ImageView& image) {
  block_->bind_image(Kind::ReadImage, id, image);
  return *this;
}

Bindings& Bindings::write_image(int id, const ImageView& image) {
  block_->bind_image(Kind::WriteImage, id, image);
  return *this;
}

Bindings& Bindings::read_write_image(int id, const ImageView& image) {
  block_->bind_image(Kind::ReadWriteImage, id, image);
  return *this;
}

Bindings& Bindings::sampler(int id, const Sampler& sampler) {
  block_->bind_sampler(id, sampler);
  return *this;
}

Bindings& Bindings::counter(int id, Counter counter) {
  block_->bind_counter(id, counter.detail_words());
  return *this;
}

Bindings& Bindings::counter(int id, Counter64 counter) {
  block_->bind_counter(id, counter.detail_words());
  return *this;
}

Bindings& Bindings::buffer(int id, const void* pointer, size_t bytes) {
  block_->bind_buffer(id, pointer, bytes);
  return *this;
}

Bindings& Bindings::value(int argument, const void* bytes, size_t size) {
  block_->set_argument(argument, bytes, size);
  return *this;
}

Bindings& Bindings::image_argument(int argument, const ImageView& image) {
  block_->set_image_argument(argument, image);
  return *this;
}

}  // namespace hipimage
