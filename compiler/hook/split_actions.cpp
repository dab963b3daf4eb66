#include "hook/split_actions.hpp"

#include <algorithm>
#include <cstdlib>

#include "hook/detection.hpp"
#include "hook/drop_in.hpp"
#include "hook/installation.hpp"

namespace hipimage::hook {
namespace {

bool ends_in_bitcode(Action action) {
  return action == Action::SourceToBitcode || action == Action::SourceWithLibrariesToBitcode;
}

bool starts_from_bitcode(Action action) {
  return action == Action::BitcodeToRelocatable || action == Action::BitcodeToAssembly;
}

Settings with(Settings settings, std::initializer_list<std::string> options) {
  settings.options.insert(settings.options.end(), options);
  return settings;
}

// `hipimage run --checked` asks for the checks, or the program's own option does. They need lines.
Settings with_checks(Settings settings) {
  const char* variable = std::getenv("HIPIMAGE_CHECKED");
  const bool has_option = std::any_of(
      settings.options.begin(), settings.options.end(),
      [](const std::string& option) { return option.rfind("-DHIPIMAGE_CHECKED", 0) == 0; });
  if (!has_option && (variable == nullptr || std::string_view(variable) != "1")) return settings;
  if (!has_option) settings.options.emplace_back("-DHIPIMAGE_CHECKED");
  settings.options.insert(settings.options.begin(), "-gline-tables-only");  // a later -g wins
  return settings;
}

bool is_opencl(const Settings& settings) {
  return settings.language == Language::OpenCl12 || settings.language == Language::OpenCl20;
}

}  // namespace

Status SplitActions::do_action(int number, ComgrHandle info, ComgrHandle inputs,
                               ComgrHandle results) {
  const std::lock_guard lock(info_locks_[info.value % info_locks_.size()]);
  const std::optional<Action> action = comgr_.action_numbered(number);
  if (!action || action == Action::RelocatableToExecutable) {
    return real_(number, info, inputs, results);
  }

  std::optional<Settings> settings;
  std::vector<Data> sources;
  bool is_ours = false;
  try {
    settings = comgr_.read_settings(info);
    if (settings && starts_from_bitcode(*action)) {
      sources = comgr_.read(inputs, DataKind::Bitcode);
      is_ours = std::any_of(sources.begin(), sources.end(),
                            [](const Data& bitcode) { return concerns_us(bitcode.bytes); });
    } else if (settings && (settings->language == Language::Hip || is_opencl(*settings))) {
      for (DataKind kind : {DataKind::Source, DataKind::Include, DataKind::PrecompiledHeader}) {
        if (kind == DataKind::PrecompiledHeader && is_opencl(*settings)) continue;
        for (Data& data : comgr_.read(inputs, kind)) sources.push_back(std::move(data));
      }
      if (uses_drop_in() && !is_opencl(*settings) && *action != Action::Preprocess &&
          program_names_textures(sources, *settings)) {
        settings = with(*settings, {"-include", "hipimage/drop_in.hpp"});
      }
      is_ours = program_concerns_us(sources, *settings);
      if (is_ours && !is_opencl(*settings)) settings = with_checks(*settings);
    }
  } catch (const ComgrError&) {
    is_ours = false;  // the arguments are bad, which comgr reports best
  }
  if (!is_ours) return real_(number, info, inputs, results);

  Outcome outcome;
  try {
    outcome = compile(*action, *settings, sources);
  } catch (const ComgrError& error) {
    outcome.status = kError;
    outcome.log = std::string("error: hipimage: ") + error.what() + "\n";
  }
  if (outcome.status == kSuccess) {
    for (const Data& output : outcome.outputs) comgr_.add(results, output);
  }
  // Only comgr itself can make an empty object that may be read.
  if (settings->logging && !outcome.log.empty()) {
    comgr_.add(results, {static_cast<int>(DataKind::Log), "comgr.log", outcome.log});
  }
  return outcome.status;
}

Outcome SplitActions::compile(Action action, const Settings& settings,
                              const std::vector<Data>& inputs) {
  if (starts_from_bitcode(action)) {
    // The early passes skip what they have seen, and so act only on bitcode built without us.
    Outcome outcome{kSuccess, inputs, ""};
    then_passes(/*early=*/true, settings, outcome);
    generate_code(action, settings, outcome);
    return outcome;
  }

  // Last in the search, so that a copy of the header that the program supplies is preferred.
  Settings with_header = with(settings, {"-idirafter", include_folder()});
  if (is_opencl(settings)) {
    // comgr's precompiled header was made without the multisampled types. Its replacement is given
    // to the driver, since comgr 3 preprocesses in a step of its own, for its cache.
    with_header = with(with_header, {"-Xclang", "-cl-ext=+cl_khr_gl_msaa_sharing", "-Xclang",
                                     "-fdeclare-opencl-builtins", "-include",
                                     opencl_base_header(llvm_major(settings))});
  }
  if (action == Action::Preprocess) return comgr_.run(action, with_header, inputs);

  const bool expects_no_plain =
      !is_opencl(settings) && !program_names_plain_layout(inputs, settings);
  if (ends_in_bitcode(action))
    return to_early_bitcode(action, with_header, inputs, expects_no_plain);

  Outcome outcome =
      to_early_bitcode(Action::SourceWithLibrariesToBitcode, with_header, inputs, expects_no_plain);
  generate_code(Action::BitcodeToRelocatable, with(settings, {"-Wno-unused-command-line-argument"}),
                outcome);
  if (action == Action::SourceToExecutable) {
    Settings link = settings;
    link.options.clear();
    then_comgr(Action::RelocatableToExecutable, link, outcome);
  }
  return outcome;
}

Outcome SplitActions::to_early_bitcode(Action action, Settings settings,
                                       const std::vector<Data>& inputs, bool expects_no_plain) {
  settings = with(std::move(settings), {"-Xclang", "-disable-llvm-passes"});
  Outcome outcome{kError, {}, ""};
  if (expects_no_plain) {
    // The header then leaves out its software engine, so code that does need it fails to compile.
    outcome = comgr_.run(action, with(settings, {"-DHIPIMAGE_DETAIL_EXPECT_NO_PLAIN"}), inputs);
  }
  if (outcome.status != kSuccess) outcome = comgr_.run(action, settings, inputs);
  if (outcome.status != kSuccess) return outcome;
  then_passes(/*early=*/true, settings, outcome);
  if (outcome.status == kSuccess) return outcome;

  // Only debug information can give our errors a line, and only a failure is worth its cost.
  Outcome located = comgr_.run(action, with(settings, {"-gline-tables-only"}), inputs);
  then_passes(/*early=*/true, settings, located);
  return located.status != kSuccess ? located : outcome;
}

void SplitActions::generate_code(Action action, Settings settings, Outcome& outcome) {
  // comgr optimises HIP source by default, but not bitcode.
  if (settings.language == Language::Hip) settings.options.insert(settings.options.begin(), "-O3");
  settings.language = Language::None;

  do {
    // With these options the "relocatable" is optimised bitcode.
    then_comgr(Action::BitcodeToRelocatable,
               with(settings, {"-Xclang", "-emit-llvm-bc", "-Xclang", "-emit-llvm-uselists"}),
               outcome);
    for (Data& output : outcome.outputs) {
      output.kind = static_cast<int>(DataKind::Bitcode);
      output.name += ".bc";
    }
  } while (then_passes(/*early=*/false, settings, outcome));
  then_comgr(action, with(settings, {"-Xclang", "-disable-llvm-passes"}), outcome);
}

void SplitActions::then_comgr(Action action, const Settings& settings, Outcome& outcome) const {
  if (outcome.status != kSuccess) return;
  Outcome next = comgr_.run(action, settings, outcome.outputs);
  next.log.insert(0, outcome.log);
  outcome = std::move(next);
}

bool SplitActions::then_passes(bool early, const Settings& settings, Outcome& outcome) {
  return outcome.status == kSuccess &&
         run_stage(llvm_major(settings), early, pass_options(settings), outcome);
}

// comgr does not say which LLVM it holds, but its preprocessor does.
int SplitActions::llvm_major(Settings settings) {
  if (llvm_major_ != 0) return llvm_major_;
  constexpr std::string_view kLabel = "llvm_major ";
  settings.language = Language::OpenCl12;
  settings.options = {"-cl-no-stdinc"};
  const Data probe{static_cast<int>(DataKind::Source), "version.cl",
                   std::string(kLabel) + "__clang_major__\n"};
  const Outcome outcome = comgr_.run(Action::Preprocess, settings, {probe});
  for (const Data& output : outcome.outputs) {
    const size_t at = output.bytes.find(kLabel);
    if (at == std::string::npos) continue;
    llvm_major_ = static_cast<int>(std::strtol(&output.bytes[at + kLabel.size()], nullptr, 10));
  }
  if (llvm_major_ == 0) throw ComgrError("cannot tell comgr's LLVM version: " + outcome.log);
  return llvm_major_;
}

}  // namespace hipimage::hook
