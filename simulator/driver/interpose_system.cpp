// Replaces the calls to libc and libdrm by which ROCr reaches the kernel driver.
// Every other path and descriptor passes through, and nothing starts until /dev/kfd is opened.
// Before that, rocminfo asks whether the driver's module is loaded, and is told that it is.

// With these, the C library's headers would rename or inline the functions defined here.
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE

#include <dirent.h>
#include <fcntl.h>
#include <libdrm/amdgpu.h>
#include <linux/kfd_ioctl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "common/clock.hpp"
#include "common/text.hpp"
#include "driver/driver.hpp"
#include "driver/interpose.hpp"

namespace hipimage::sim {
namespace {

// A folder of the topology that is being listed. The address of this stands for its DIR.
struct Listing {
  std::vector<std::string> names;
  size_t next = 0;
  dirent entry{};
};

// What a libdrm handle points to.
struct RenderNode {
  const GpuModel* model;
  std::string marketing_name;
};

struct OpenFiles {
  std::mutex mutex;
  std::map<DIR*, std::unique_ptr<Listing>> listings;
  std::map<int, RenderNode> render_nodes;
};

std::atomic<int> g_driver_descriptor{-1};
std::atomic<int> g_listing_count{0};

OpenFiles& open_files() {
  static auto* files = new OpenFiles;
  return *files;
}

template <class Result>
Result failure(int error, Result result) {
  errno = error;
  return result;
}

bool in_topology(const char* path) {
  return Driver::running() && path && starts_with(path, kTopologyRoot);
}

int open_render_node(int64_t minor) {
  const Driver& driver = *Driver::running();
  const auto index = static_cast<size_t>(minor - kFirstRenderMinor);
  if (index >= driver.settings().gpus.size()) return failure(ENOENT, -1);
  const GpuModel& model = driver.settings().gpus[index];
  const int descriptor = driver.open_device_node();
  const std::lock_guard lock(open_files().mutex);
  open_files().render_nodes[descriptor] = {&model, format("%s (hipimage simulator)", model.name)};
  return descriptor;
}

// Empty if the path is none of the driver's.
std::optional<int> open_device(const char* name) {
  std::string_view path = name ? name : "";
  if (path == "/dev/kfd" && simulation_requested()) {
    const Driver* driver = Driver::start();
    return driver ? g_driver_descriptor = driver->open_device_node() : failure(ENODEV, -1);
  }
  if (Driver::running() && consume_prefix(path, "/dev/dri/renderD")) {
    return open_render_node(parse_integer(path).value_or(0));
  }
  return std::nullopt;
}

// C++ streams read a file's descriptor, so one from fmemopen, which has none, will not do.
FILE* open_text(const std::string& text) {
  const int descriptor = memfd_create("hipimage-sysfs", MFD_CLOEXEC);
  if (descriptor < 0) return nullptr;
  const bool written = pwrite(descriptor, text.data(), text.size(), 0) == ssize_t(text.size());
  FILE* file = written ? fdopen(descriptor, "r") : nullptr;
  if (!file) close(descriptor);
  return file;
}

FILE* open_topology_file(const char* path) {
  const std::optional<std::string> text = Driver::running()->topology().file(path);
  return text ? open_text(*text) : failure<FILE*>(ENOENT, nullptr);
}

bool asks_for_module(const char* given, std::string_view question) {
  return given && given == question && simulation_requested();
}

Listing* find_listing(DIR* folder) {
  if (g_listing_count == 0) return nullptr;
  const std::lock_guard lock(open_files().mutex);
  const auto found = open_files().listings.find(folder);
  return found == open_files().listings.end() ? nullptr : found->second.get();
}

const RenderNode& node_of(amdgpu_device_handle handle) {
  return *reinterpret_cast<const RenderNode*>(handle);
}

template <class Function, class... Arguments>
auto call_libdrm(const char* symbol, Arguments... arguments) {
  return original<Function>(symbol, "libdrm_amdgpu.so.1")(arguments...);
}

}  // namespace
}  // namespace hipimage::sim

using namespace hipimage::sim;

HIPIMAGE_INTERPOSE int open(const char* path, int flags, ...) {
  if (const std::optional<int> descriptor = open_device(path)) return *descriptor;
  va_list rest;
  va_start(rest, flags);
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  static auto* next = original<int(const char*, int, ...)>("open");
  return next(path, flags, mode);
}

HIPIMAGE_INTERPOSE FILE* fopen(const char* path, const char* mode) {
  if (in_topology(path)) return open_topology_file(path);
  if (asks_for_module(path, "/sys/module/amdgpu/initstate")) return open_text("live\n");
  static auto* next = original<FILE*(const char*, const char*)>("fopen");
  return next(path, mode);
}

// ROCm 5's rocminfo asks this way. A machine without modules may have no lsmod to answer.
HIPIMAGE_INTERPOSE FILE* popen(const char* command, const char* mode) {
  static auto* next = original<FILE*(const char*, const char*)>("popen");
  return next(asks_for_module(command, "lsmod | grep amdgpu") ? "echo amdgpu" : command, mode);
}

HIPIMAGE_INTERPOSE DIR* opendir(const char* path) {
  static auto* next = original<DIR*(const char*)>("opendir");
  if (!in_topology(path)) return next(path);
  auto listing = std::make_unique<Listing>();
  listing->names = Driver::running()->topology().folder(path);
  if (listing->names.empty()) return failure<DIR*>(ENOENT, nullptr);
  auto* folder = reinterpret_cast<DIR*>(listing.get());
  const std::lock_guard lock(open_files().mutex);
  open_files().listings[folder] = std::move(listing);
  ++g_listing_count;
  return folder;
}

HIPIMAGE_INTERPOSE dirent* readdir(DIR* folder) {
  static auto* next = original<dirent*(DIR*)>("readdir");
  Listing* listing = find_listing(folder);
  if (!listing) return next(folder);
  if (listing->next == listing->names.size()) return nullptr;
  std::snprintf(listing->entry.d_name, sizeof listing->entry.d_name, "%s",
                listing->names[listing->next++].c_str());
  return &listing->entry;
}

HIPIMAGE_INTERPOSE int closedir(DIR* folder) {
  static auto* next = original<int(DIR*)>("closedir");
  if (!find_listing(folder)) return next(folder);
  const std::lock_guard lock(open_files().mutex);
  open_files().listings.erase(folder);
  --g_listing_count;
  return 0;
}

HIPIMAGE_INTERPOSE int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  if (descriptor >= 0 && descriptor == g_driver_descriptor &&
      _IOC_TYPE(request) == AMDKFD_IOCTL_BASE) {
    const int error = Driver::running()->control(request, argument);
    return error == 0 ? 0 : failure(error, -1);
  }
  static auto* next = original<int(int, unsigned long, ...)>("ioctl");
  return next(descriptor, request, argument);
}

// The same functions, under the names that code built for large files uses.
HIPIMAGE_INTERPOSE [[gnu::alias("open")]] int open64(const char*, int, ...);
HIPIMAGE_INTERPOSE [[gnu::alias("fopen")]] FILE* fopen64(const char*, const char*);
HIPIMAGE_INTERPOSE dirent64* readdir64(DIR* folder) {
  static_assert(sizeof(dirent64) == sizeof(dirent));
  return reinterpret_cast<dirent64*>(readdir(folder));
}

HIPIMAGE_INTERPOSE int drmOpenRender(int minor) {
  if (Driver::running()) return open_render_node(minor);
  return original<int(int)>("drmOpenRender", "libdrm.so.2")(minor);
}

HIPIMAGE_INTERPOSE int amdgpu_device_initialize(int descriptor, uint32_t* major, uint32_t* minor,
                                                amdgpu_device_handle* handle) {
  if (!Driver::running()) {
    return call_libdrm<decltype(amdgpu_device_initialize)>(__func__, descriptor, major, minor,
                                                           handle);
  }
  const std::lock_guard lock(open_files().mutex);
  const auto found = open_files().render_nodes.find(descriptor);
  if (found == open_files().render_nodes.end()) return -ENODEV;
  *major = 3;
  *minor = 57;
  *handle = reinterpret_cast<amdgpu_device_handle>(&found->second);
  return 0;
}

HIPIMAGE_INTERPOSE int amdgpu_device_deinitialize(amdgpu_device_handle handle) {
  if (Driver::running()) return 0;
  return call_libdrm<decltype(amdgpu_device_deinitialize)>(__func__, handle);
}

HIPIMAGE_INTERPOSE int amdgpu_device_get_fd(amdgpu_device_handle handle) {
  if (!Driver::running()) return call_libdrm<decltype(amdgpu_device_get_fd)>(__func__, handle);
  // The caller closes the descriptor that it began with, and keeps this one.
  const GpuModel* first = Driver::running()->settings().gpus.data();
  return open_render_node(kFirstRenderMinor + (node_of(handle).model - first));
}

HIPIMAGE_INTERPOSE const char* amdgpu_get_marketing_name(amdgpu_device_handle handle) {
  if (Driver::running()) return node_of(handle).marketing_name.c_str();
  return call_libdrm<decltype(amdgpu_get_marketing_name)>(__func__, handle);
}

HIPIMAGE_INTERPOSE int amdgpu_query_gpu_info(amdgpu_device_handle handle, amdgpu_gpu_info* info) {
  if (!Driver::running()) {
    return call_libdrm<decltype(amdgpu_query_gpu_info)>(__func__, handle, info);
  }
  const GpuModel& model = *node_of(handle).model;
  *info = {};
  info->asic_id = model.device_id;
  info->family_id = model.family;
  info->gb_addr_cfg = model.gb_addr_config;
  info->gpu_counter_freq = kGpuTicksPerSecond / 1000;
  return 0;
}
