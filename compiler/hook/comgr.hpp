// The part of comgr's C interface that the hook uses, for comgr 2 and 3 alike.
//
// It is declared here because the hook is built once and meets whichever comgr the process loads,
// and comgr 3 renumbered its enumerations.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace hipimage::hook {

struct ComgrHandle {
  uint64_t value;
};

using Status = int;
constexpr Status kSuccess = 0;
constexpr Status kError = 1;

using DoAction = Status (*)(int action, ComgrHandle info, ComgrHandle inputs, ComgrHandle results);

enum class DataKind { Source = 1, Include = 2, PrecompiledHeader = 3, Log = 5, Bitcode = 6 };

enum class Action {
  Preprocess,
  SourceToBitcode,
  SourceWithLibrariesToBitcode,
  SourceToRelocatable,
  SourceToExecutable,
  BitcodeToRelocatable,
  BitcodeToAssembly,
  RelocatableToExecutable,
};

// Numbered as in comgr 2. A caller's may be none of these.
enum class Language { None = 0, OpenCl12 = 1, OpenCl20 = 2, Hip = 4 };

// A data object, copied out of comgr.
struct Data {
  int kind;
  std::string name;
  std::string bytes;

  bool is(DataKind wanted) const { return kind == static_cast<int>(wanted); }
};

// An action info, and those of its fields that we vary. The others cannot be copied: some have no
// getter, and some getters crash if the field was never set.
struct Settings {
  ComgrHandle info{};
  Language language = Language::None;
  std::vector<std::string> options;
  bool logging = false;
};

struct Outcome {
  Status status = kSuccess;
  std::vector<Data> outputs;
  std::string log;
};

// A call that should not fail did. It never leaves the hook.
struct ComgrError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Comgr {
 public:
  // Finds the other entries in the library that holds `do_action`, and keeps that loaded.
  explicit Comgr(DoAction do_action);

  std::optional<Action> action_numbered(int number) const;

  // Absent if the caller gave its options as one string, which comgr cannot split for us.
  std::optional<Settings> read_settings(ComgrHandle info) const;

  std::vector<Data> read(ComgrHandle set, DataKind kind) const;
  void add(ComgrHandle set, const Data& data) const;

  // Changes the action info for the length of the call.
  Outcome run(Action action, const Settings& settings, const std::vector<Data>& inputs) const;

 private:
  class Owned;

  // Calls amd_comgr_<name>.
  template <class... Arguments>
  Status try_call(const char* name, Arguments... arguments) const;
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const;
  template <class... Arguments>
  std::string get_text(const char* name, Arguments... arguments) const;

  void write_settings(const Settings& settings) const;
  int number_of(Action action) const;

  DoAction do_action_;
  void* library_ = nullptr;
  bool is_version_3_ = false;
};

}  // namespace hipimage::hook
