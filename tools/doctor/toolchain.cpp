#include "doctor/toolchain.hpp"

#include "doctor/child.hpp"
#include "fail.hpp"
#include "installation.hpp"
#include "nvidia.hpp"

namespace hipimage::tool {
namespace {

using detail::comma_list;
using detail::text;

template <class Examine>
Finding attempt(const std::string& name, Status on_error, const char* remedy, Examine examine) {
  try {
    return examine();
  } catch (const Error& error) {
    return {name, on_error, detail::cause_of(error), remedy};
  }
}

constexpr char kInstallAgain[] = "Build or install hipimage again on this machine.";

// A warning if it cannot be used.
Finding examine_stack(const std::string& name, const Stack& stack) {
  auto problem = [&](const std::string& detail, const std::string& remedy) {
    return Finding{name, Status::Warning, detail, remedy};
  };
  if (auto file = missing_file(stack)) return problem(*file + " is missing", stack.remedy);
  library_file(folder_of(stack) + "/libhipimage.so");
  library_file(text("llvm", stack.llvm_major, "/libhipimage_plugin.so"));

  Outcome outcome = run_to_end({stack.clang, "-dumpversion"}, std::chrono::seconds(30));
  std::string version = outcome.output.substr(0, outcome.output.find('\n'));
  if (!outcome.failure.empty()) {
    return problem(text(stack.clang, ' ', outcome.failure, ": ", version),
                   "Install that compiler again.");
  }
  if (version.substr(0, version.find('.')) != text(stack.llvm_major)) {
    return problem(text(stack.clang, " is now LLVM ", version, ", but the plugin is for LLVM ",
                        stack.llvm_major),
                   "Build hipimage again with this compiler.");
  }
  return {name, Status::Ok,
          text(stack.clang, ", LLVM ", version, ", builds for ", comma_list(stack.gpus))};
}

// One stack is enough. The self-test fails if the GPU at hand needs another.
void examine_stacks(Report& report) {
  std::vector<Finding> findings;
  for (const Stack& stack : stacks()) {
    const std::string name = text("HIP ", stack.hip_major);
    findings.push_back(
        attempt(name, Status::Warning, kInstallAgain, [&] { return examine_stack(name, stack); }));
  }
  if (has_cuda_stack()) {
    findings.push_back(attempt("CUDA", Status::Warning,
                               "Restore CUDA 13 and clang-22, or build hipimage again.",
                               [] { return examine_stack("CUDA", cuda_stack({})); }));
  }
  auto is_usable = [](const Finding& finding) { return finding.status == Status::Ok; };
  const bool has_none = std::none_of(findings.begin(), findings.end(), is_usable);
  for (Finding& finding : findings) {
    if (has_none) finding.status = Status::Failed;
    report.add(finding);
  }
}

}  // namespace

void examine_toolchain(Report& report) {
  report.start_section("Toolchain");
  report.add({"hipimage", Status::Ok, HIPIMAGE_VERSION " in " + installation_folder().string()});
  examine_stacks(report);
  report.add(attempt("hook", Status::Failed, kInstallAgain, [] {
    return Finding{"hook", Status::Ok, library_file("libhipimage_hook.so")};
  }));
  if (auto hipcc = find_on_path("hipcc")) {
    report.add(attempt("hipcc", Status::Warning, "Follow the message, or use `hipimage cc`.", [&] {
      return Finding{"hipcc", Status::Ok,
                     text("`hipimage flags` gives ", hipcc->string(), " the plugin for HIP ",
                          stack_for_own_hipcc().hip_major)};
    }));
  }
}

}  // namespace hipimage::tool
