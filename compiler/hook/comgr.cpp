#include "hook/comgr.hpp"

#include <dlfcn.h>

namespace hipimage::hook {
namespace {

struct ActionNumbers {
  Action action;
  int version_2;
  int version_3;
};

constexpr ActionNumbers kActionNumbers[] = {
    {Action::Preprocess, 0x0, 0x0},
    {Action::SourceToBitcode, 0x2, 0x2},
    {Action::SourceWithLibrariesToBitcode, 0xf, 0xc},
    {Action::SourceToRelocatable, 0x10, 0xd},
    {Action::SourceToExecutable, 0x11, 0xe},
    {Action::BitcodeToRelocatable, 0x6, 0x4},
    {Action::BitcodeToAssembly, 0x7, 0x5},
    {Action::RelocatableToExecutable, 0x9, 0x7},
};

constexpr int kRemovedLanguage = 3;  // by comgr 3, which moved the later ones down
constexpr int kLastOutputKind = 8;   // an executable

}  // namespace

template <class... Arguments>
Status Comgr::try_call(const char* name, Arguments... arguments) const {
  void* entry = dlsym(library_, (std::string("amd_comgr_") + name).c_str());
  if (entry == nullptr) return kError;
  return reinterpret_cast<Status (*)(Arguments...)>(entry)(arguments...);
}

template <class... Arguments>
void Comgr::call(const char* name, Arguments... arguments) const {
  if (try_call(name, arguments...) != kSuccess) {
    throw ComgrError(std::string("amd_comgr_") + name + " failed");
  }
}

// For the getters that give a size, with the terminating zero, and then the text.
template <class... Arguments>
std::string Comgr::get_text(const char* name, Arguments... arguments) const {
  size_t size = 0;
  call(name, arguments..., &size, static_cast<char*>(nullptr));
  std::string text(size, '\0');
  if (size > 1) call(name, arguments..., &size, text.data());
  text.resize(size > 0 ? size - 1 : 0);
  return text;
}

// A comgr object that is released at the end of its scope.
class Comgr::Owned {
 public:
  template <class... Arguments>
  Owned(const Comgr& comgr, const char* release, const char* create, Arguments... arguments)
      : comgr_(comgr), release_(release) {
    comgr.call(create, arguments..., &handle_);
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { comgr_.try_call(release_, handle_); }

  ComgrHandle get() const { return handle_; }

 private:
  const Comgr& comgr_;
  const char* release_;
  ComgrHandle handle_{};
};

Comgr::Comgr(DoAction do_action) : do_action_(do_action) {
  Dl_info place{};
  if (dladdr(reinterpret_cast<void*>(do_action), &place) != 0) {
    library_ = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }
  void* get_version = library_ != nullptr ? dlsym(library_, "amd_comgr_get_version") : nullptr;
  if (get_version == nullptr) throw ComgrError("amd_comgr_get_version was not found");
  size_t major = 0;
  size_t minor = 0;
  reinterpret_cast<void (*)(size_t*, size_t*)>(get_version)(&major, &minor);
  if (major != 2 && major != 3) throw ComgrError("comgr " + std::to_string(major) + " is unknown");
  is_version_3_ = major == 3;
}

std::optional<Action> Comgr::action_numbered(int number) const {
  for (const ActionNumbers& row : kActionNumbers) {
    if (number_of(row.action) == number) return row.action;
  }
  return std::nullopt;
}

int Comgr::number_of(Action action) const {
  for (const ActionNumbers& row : kActionNumbers) {
    if (row.action == action) return is_version_3_ ? row.version_3 : row.version_2;
  }
  return -1;
}

std::optional<Settings> Comgr::read_settings(ComgrHandle info) const {
  size_t count = 0;
  if (try_call("action_info_get_option_list_count", info, &count) != kSuccess) return std::nullopt;
  Settings settings;
  settings.info = info;
  for (size_t i = 0; i < count; ++i) {
    settings.options.push_back(get_text("action_info_get_option_list_item", info, i));
  }
  call("action_info_get_logging", info, &settings.logging);

  int language = 0;
  call("action_info_get_language", info, &language);
  const bool is_shifted = is_version_3_ && language >= kRemovedLanguage;
  settings.language = static_cast<Language>(language + (is_shifted ? 1 : 0));
  return settings;
}

void Comgr::write_settings(const Settings& settings) const {
  std::vector<const char*> options;
  options.reserve(settings.options.size());
  for (const std::string& option : settings.options) options.push_back(option.c_str());
  const int language = static_cast<int>(settings.language);
  const bool is_shifted = is_version_3_ && language > kRemovedLanguage;
  call("action_info_set_language", settings.info, language - (is_shifted ? 1 : 0));
  call("action_info_set_option_list", settings.info, options.data(), options.size());
  call("action_info_set_logging", settings.info, settings.logging);
}

std::vector<Data> Comgr::read(ComgrHandle set, DataKind kind) const {
  const int number = static_cast<int>(kind);
  size_t count = 0;
  call("action_data_count", set, number, &count);
  std::vector<Data> all;
  for (size_t i = 0; i < count; ++i) {
    const Owned data(*this, "release_data", "action_data_get_data", set, number, i);
    size_t size = 0;
    // An object that was never given bytes has no size to give.
    try_call("get_data", data.get(), &size, static_cast<char*>(nullptr));
    std::string bytes(size, '\0');
    if (size > 0) call("get_data", data.get(), &size, bytes.data());
    all.push_back({number, get_text("get_data_name", data.get()), std::move(bytes)});
  }
  return all;
}

void Comgr::add(ComgrHandle set, const Data& data) const {
  const Owned object(*this, "release_data", "create_data", data.kind);
  if (!data.bytes.empty()) call("set_data", object.get(), data.bytes.size(), data.bytes.data());
  call("set_data_name", object.get(), data.name.c_str());
  call("data_set_add", set, object.get());
}

Outcome Comgr::run(Action action, const Settings& settings, const std::vector<Data>& inputs) const {
  const Owned input_set(*this, "destroy_data_set", "create_data_set");
  const Owned result_set(*this, "destroy_data_set", "create_data_set");
  for (const Data& input : inputs) add(input_set.get(), input);

  const Settings callers = *read_settings(settings.info);
  Settings logged = settings;
  logged.logging = true;
  write_settings(logged);
  Outcome outcome;
  outcome.status = do_action_(number_of(action), settings.info, input_set.get(), result_set.get());
  write_settings(callers);

  for (int kind = static_cast<int>(DataKind::Source); kind <= kLastOutputKind; ++kind) {
    for (Data& data : read(result_set.get(), static_cast<DataKind>(kind))) {
      if (data.is(DataKind::Log)) {
        outcome.log += data.bytes;
      } else {
        outcome.outputs.push_back(std::move(data));
      }
    }
  }
  return outcome;
}

}  // namespace hipimage::hook
