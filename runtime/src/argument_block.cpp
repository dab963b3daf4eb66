#include "argument_block.hpp"

#include <hipimage/detail/checked/ticket.hpp>
#include <hipimage/detail/pointer_class.hpp>

#include "code/names.hpp"
#include "decoding.hpp"
#include "device.hpp"
#include "memory.hpp"
#include "surface/handle.hpp"
#include "surface/storage.hpp"
#include "tickets.hpp"

namespace hipimage::detail {
namespace {

// Bindings compares every pair of them. HIP's 4096 bytes of arguments hold half as many.
constexpr size_t kMaxResources = 1024;

abi::Kind kind_of(const abi::ResourceRecord& resource) { return abi::unpack(resource.type).kind; }

template <class T>
T read(const char* bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
  return value;
}

bool is_null(abi::Kind kind, const char* bytes) {
  if (is_image(kind)) return read<abi::ImageWords>(bytes).width == 0;
  return kind != abi::Kind::Sampler && read<void*>(bytes) == nullptr;
}

// A sampler is never null, so the default one stands for "not given".
bool is_default_sampler(abi::Kind kind, const char* bytes) {
  constexpr Sampler kDefault;
  const auto& words = kDefault.detail_words().words;
  return kind == abi::Kind::Sampler && std::memcmp(bytes, words, sizeof words) == 0;
}

bool may_write(const abi::ResourceRecord& resource) {
  if (kind_of(resource) == abi::Kind::Buffer) return buffer_may_be_written(resource.usage);
  return kind_of(resource) != abi::Kind::ReadImage && kind_of(resource) != abi::Kind::Sampler;
}

// Why the two must not share memory, or null if they may.
const char* reason_to_be_apart(const abi::ResourceRecord& one, const abi::ResourceRecord& other) {
  if (kind_of(one) == abi::Kind::ReadImage && is_image(kind_of(other)) && may_write(other)) {
    return "what a Read handle sees must not be written during the launch; bind different levels "
           "or layers, or use one Access::ReadWrite handle";
  }
  if ((one.usage & abi::kUsageRestrict) != 0 && (may_write(one) || may_write(other))) {
    return "the kernel may write there, and __restrict__ promised the compiler that they are "
           "apart; bind separate memory, or remove __restrict__";
  }
  if ((one.usage & abi::kUsageIncrements) != 0 && (other.usage & abi::kUsageDecrements) != 0) {
    return "one is incremented and the other decremented; use one counter for each direction";
  }
  return nullptr;
}

}  // namespace

template <class... Parts>
void ArgumentBlock::refuse(const Parts&... parts) const {
  fail("kernel `", kernel_->name, "`: ", parts...);
}

std::string ArgumentBlock::label(size_t resource) const {
  const abi::ResourceRecord& record = table().resources[resource];
  return text(name_of(kind_of(record)), ' ', record.id,
              record.argument == abi::kNoArgument ? " (inline)"
                                                  : text(" (argument ", record.argument, ')'));
}

ArgumentBlock::ArgumentBlock(std::shared_ptr<const LoadedKernel> kernel)
    : kernel_(std::move(kernel)),
      bytes_(table().argument_bytes),
      sources_(table().resources.size()),
      buffer_bytes_(table().resources.size()),
      allocations_(table().resources.size()),
      compressed_(table().resources.size()),
      has_value_(table().arguments.size()) {
  if (table().resources.size() > kMaxResources) {
    refuse("it has ", table().resources.size(), " resources, and Bindings takes ", kMaxResources,
           "; put them in a device array and pass a pointer to it");
  }
  for (const auto& argument : table().arguments) {
    pointers_.push_back(bytes_.data() + argument.offset);
  }
  const auto& resources = table().resources;
  for (size_t i = 0; i < resources.size(); ++i) {
    for (size_t j = 0; j < resources.size(); ++j) {
      const char* reason = i != j ? reason_to_be_apart(resources[i], resources[j]) : nullptr;
      if (reason != nullptr) apart_.push_back({i, j, reason});
    }
  }
}

ArgumentBlock::ArgumentBlock(const ArgumentBlock& other) : ArgumentBlock(other.kernel_) {
  std::copy(other.bytes_.begin(), other.bytes_.end(), bytes_.begin());
  sources_ = other.sources_;
  buffer_bytes_ = other.buffer_bytes_;
  allocations_ = other.allocations_;
  compressed_ = other.compressed_;
  has_value_ = other.has_value_;
}

size_t ArgumentBlock::find_resource(abi::Kind kind, int id) const {
  const auto& resources = table().resources;
  for (size_t i = 0; i < resources.size(); ++i) {
    if (kind_of(resources[i]) == kind && int(resources[i].id) == id) return i;
  }
  if (resources.empty()) {
    refuse("there is no ", name_of(kind), ' ', id,
           "; it has no resources, or was built without hipimage's passes. Use `hipimage cc`, or "
           "`hipimage run` for hiprtc");
  }
  std::vector<std::string> known;
  known.reserve(resources.size());
  for (size_t i = 0; i < resources.size(); ++i) known.push_back(label(i));
  refuse("there is no ", name_of(kind), ' ', id, "; its resources are: ", comma_list(known));
}

const abi::ArgumentRecord& ArgumentBlock::find_argument(int argument) const {
  if (argument < 0 || size_t(argument) >= table().arguments.size()) {
    refuse("there is no argument ", argument, "; it has ", table().arguments.size());
  }
  return table().arguments[argument];
}

void ArgumentBlock::store(size_t resource, const void* bytes, Source source) {
  const abi::ResourceRecord& record = table().resources[resource];
  std::memcpy(bytes_.data() + record.offset, bytes, bytes_in_argument_block(kind_of(record)));
  sources_[resource] = source;
  buffer_bytes_[resource] = 0;
  allocations_[resource] = {};
  compressed_[resource].reset();
  is_checked_.store(false, std::memory_order_relaxed);
}

void ArgumentBlock::check_handle(size_t resource, const abi::ImageWords& words) const {
  abi::u32 type = table().resources[resource].type;
  if (words.type != type) {
    refuse(label(resource), " is an ", name_of(abi::unpack(type)), ", but the value holds ",
           is_known(abi::unpack(words.type)) && is_image(abi::unpack(words.type).kind)
               ? "an " + name_of(abi::unpack(words.type))
               : "no image handle");
  }
  check_level(Format(words.format), abi::level_of(table().resources[resource]));
  if ((table().resources[resource].usage & abi::kUsageAtomic) != 0) {
    FormatInfo info = format_info(Format(words.format));
    if (info.channels != 1 || info.bytes != 4) {
      refuse(label(resource), " is used with atomics, which need one channel of 32 bits, but the ",
             "image is ", info.name);
    }
  }
  if (const int device = checked::device_of(words); device != kernel_->device) {
    refuse(label(resource), ": the image is on device ", device, ", but the kernel is on device ",
           kernel_->device);
  }
}

void ArgumentBlock::bind_image(size_t resource, const ImageView& image) {
  abi::ImageWords words;
  try {
    const abi::ResourceRecord& record = table().resources[resource];
    words = make_handle(live_view(image), abi::unpack(record.type), abi::level_of(record));
  } catch (const Error& error) {
    refuse(label(resource), ": ", cause_of(error));
  }
  check_handle(resource, words);
  words = with_ticket(words, image.detail_view());
  store(resource, &words, Source::Id);
  allocations_[resource] = {image.detail_view().surface.address, image.detail_view().allocation};
  if (has_decoded_copy(image.detail_view())) compressed_[resource] = image.detail_view();
}

void ArgumentBlock::bind_image(abi::Kind kind, int id, const ImageView& image) {
  bind_image(find_resource(kind, id), image);
}

void ArgumentBlock::bind_sampler(int id, const Sampler& sampler) {
  size_t resource = find_resource(abi::Kind::Sampler, id);
  if (table().resources[resource].argument == abi::kNoArgument) {
    refuse(label(resource), " is a constant in the kernel, and cannot be bound");
  }
  store(resource, &sampler.detail_words(), Source::Id);
}

void ArgumentBlock::check_counter(size_t resource, const abi::CounterWords& counter) const {
  abi::ResourceType type = abi::unpack(table().resources[resource].type);
  if (counter.address == 0) refuse(label(resource), " is null; make it from device memory");
  if (counter.bytes != 4 * type.channels) {
    refuse(label(resource), " is a ", name_of(type), " of ", 4 * type.channels,
           " bytes, but the one given has ", counter.bytes);
  }
  if (counter.address % counter.bytes != 0) {
    refuse(label(resource), " needs an address that is a multiple of ", counter.bytes);
  }
}

void ArgumentBlock::bind_counter(int id, const abi::CounterWords& counter) {
  size_t resource = find_resource(abi::Kind::Counter, id);
  check_counter(resource, counter);
  store(resource, &counter, Source::Id);
}

void ArgumentBlock::bind_buffer(int id, const void* pointer, size_t bytes) {
  size_t resource = find_resource(abi::Kind::Buffer, id);
  try {
    if (bytes > 0) identify(pointer, bytes);
  } catch (const Error& error) {
    refuse(label(resource), ": ", cause_of(error));
  }
  store(resource, static_cast<const void*>(&pointer), Source::Id);
  buffer_bytes_[resource] = bytes;
}

void ArgumentBlock::set_image_argument(int argument, const ImageView& image) {
  bool is_one_handle = find_argument(argument).size == sizeof(abi::ImageWords);
  for (size_t i = 0; i < table().resources.size() && is_one_handle; ++i) {
    const abi::ResourceRecord& record = table().resources[i];
    if (int(record.argument) == argument && is_image(kind_of(record))) return bind_image(i, image);
  }
  refuse("argument ", argument, " is no image handle, but got an image");
}

void ArgumentBlock::set_argument(int argument, const void* bytes, size_t size) {
  const abi::ArgumentRecord& place = find_argument(argument);
  if (size != place.size || bytes == nullptr) {
    refuse("argument ", argument, " has ", place.size, " bytes, but the value has ",
           bytes ? size : 0);
  }
  const auto& resources = table().resources;
  auto given = [&](uint32_t offset) {
    return static_cast<const char*>(bytes) + (offset - place.offset);
  };
  for (size_t i = 0; i < resources.size(); ++i) {
    abi::Kind kind = kind_of(resources[i]);
    if (int(resources[i].argument) != argument) continue;
    const char* handle = given(resources[i].offset);
    if (is_null(kind, handle)) continue;
    if (is_image(kind)) check_handle(i, read<abi::ImageWords>(handle));
    if (kind == abi::Kind::Counter) check_counter(i, read<abi::CounterWords>(handle));
  }

  // Plain members are copied; a resource only if the value really supplies it.
  uint32_t done = place.offset;
  auto copy_up_to = [&](uint32_t end) {
    if (end > done) std::memcpy(bytes_.data() + done, given(done), end - done);
  };
  for (size_t i = 0; i < resources.size(); ++i) {
    if (int(resources[i].argument) != argument) continue;
    abi::Kind kind = kind_of(resources[i]);
    const char* member = given(resources[i].offset);
    copy_up_to(resources[i].offset);
    done = resources[i].offset + bytes_in_argument_block(kind);
    bool is_whole_argument = bytes_in_argument_block(kind) == place.size;
    bool left_to_id =
        is_null(kind, member) || (is_default_sampler(kind, member) && sources_[i] == Source::Id);
    if (is_whole_argument || !left_to_id) {
      store(i, member, Source::Value);
    } else if (sources_[i] == Source::Value) {
      sources_[i] = Source::None;
      is_checked_.store(false, std::memory_order_relaxed);
    }
  }
  copy_up_to(place.offset + place.size);
  has_value_[argument] = true;
}

void ArgumentBlock::check_complete() const {
  for (size_t i = 0; i < sources_.size(); ++i) {
    const abi::ResourceRecord& record = table().resources[i];
    if (sources_[i] != Source::None || record.argument == abi::kNoArgument) continue;
    refuse(label(i), " needs a", is_image(kind_of(record)) ? "n " : " ",
           name_of(abi::unpack(record.type)),
           ", but nothing is bound; call Bindings::", name_of(kind_of(record)), '(', record.id,
           ", ...)");
  }
  for (size_t i = 0; i < has_value_.size(); ++i) {
    const abi::ArgumentRecord& argument = table().arguments[i];
    if (has_value_[i] || (argument.flags & abi::kArgumentHoldsValues) == 0) continue;
    refuse("argument ", i, " needs a value of ", argument.size,
           " bytes, but none is set; call Bindings::value(", i, ", ...)");
  }
}

Sampler ArgumentBlock::sampler_at(size_t resource) const {
  const abi::ResourceRecord& record = table().resources[resource];
  if (record.argument != abi::kNoArgument) return read<Sampler>(&bytes_[record.offset]);
  return Sampler::detail_from_words(abi::words_of(record));
}

void ArgumentBlock::check_samplers() const {
  const auto& resources = table().resources;
  for (size_t i = 0; i < resources.size(); ++i) {
    if (kind_of(resources[i]) != abi::Kind::Sampler) continue;
    if ((resources[i].usage & abi::kUsageCompare) != 0 &&
        sampler_at(i).desc().compare == Compare::None) {
      refuse(label(i), " is used to compare, but has Compare::None; set SamplerDesc::compare");
    }
  }
  for (auto [image, sampler] : table().samplings) {
    auto format = Format(read<abi::ImageWords>(&bytes_[resources[image].offset]).format);
    const Sampler bound = sampler_at(sampler);
    if (is_integer(format) && sampler_words::blends(bound.detail_words())) {
      refuse(label(sampler), " has a linear or anisotropic filter, but it samples ", label(image),
             ", whose format ", format, " holds integers; use Filter::Nearest");
    }
    if (!bound.desc().normalized && is_cube(abi::unpack(resources[image].type).shape)) {
      refuse(label(sampler), " has normalized = false, but it samples ", label(image),
             ", a cube, which takes directions");
    }
  }
}

Extent ArgumentBlock::extent_of(size_t resource) const {
  const abi::ResourceRecord& record = table().resources[resource];
  if (kind_of(record) == abi::Kind::Sampler) return {};
  const char* bytes = &bytes_[record.offset];
  if (kind_of(record) == abi::Kind::Buffer) {
    return extent_of_bytes(read<uint64_t>(bytes), buffer_bytes_[resource]);
  }
  if (kind_of(record) == abi::Kind::Counter) {
    auto counter = read<abi::CounterWords>(bytes);
    return extent_of_bytes(counter.address, counter.bytes);
  }
  if (is_null(kind_of(record), bytes)) return {};
  const Generation generation = generation_of(kernel_->device);
  return rules_of(generation, Layout(abi::unpack(record.type).layout))
      .extent_of(read<abi::ImageWords>(bytes), generation);
}

void ArgumentBlock::check_overlaps() const {
  for (auto [first, second, reason] : apart_) {
    if (overlap(extent_of(first), extent_of(second))) {
      refuse(label(first), " and ", label(second), " overlap, but ", reason);
    }
  }
}

// A reset that freed any of the images has freed the oldest.
void ArgumentBlock::check_live() const {
  const auto age = [](const Allocation& allocation) { return allocation.number - 1; };  // 0 is last
  const auto oldest =
      std::min_element(allocations_.begin(), allocations_.end(),
                       [&](const auto& a, const auto& b) { return age(a) < age(b); });
  if (oldest == allocations_.end()) return;
  try {
    require_live(*oldest, "the image");
  } catch (const Error& error) {
    refuse(label(oldest - allocations_.begin()), ": ", cause_of(error));
  }
}

void ArgumentBlock::check_for_launch() const {
  check_live();
  if (is_checked_.load(std::memory_order_relaxed)) return;
  check_complete();
  check_samplers();
  check_overlaps();
  is_checked_.store(true, std::memory_order_relaxed);
}

void ArgumentBlock::decode_what_is_read(hipStream_t stream) const {
  for (const std::optional<View>& view : compressed_) {
    if (view) decode_before_reading(*view, stream);
  }
}

void ArgumentBlock::decode_what_was_written(hipStream_t stream) const {
  for (size_t i = 0; i < compressed_.size(); ++i) {
    const std::optional<View>& view = compressed_[i];
    if (view && may_write(table().resources[i])) decode_first_level(*view, stream);
  }
}

}  // namespace hipimage::detail
