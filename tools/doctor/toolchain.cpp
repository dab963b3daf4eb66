#include "doctor/toolchain.hpp"

#include "child.hpp"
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
Finding examine_compiler(const std::string& name, const Stack& stack, const Compiler& compiler) {
  auto problem = [&](const std::string& detail, const std::string& remedy) {
    return Finding{name, Status::Warning, detail, remedy};
  };
  if (auto file = missing_file(stack)) return problem(*file + " is missing", stack.remedy);
  library_file(stack.name + "/libhipimage.so");
  library_file(text("llvm", compiler.llvm_major, "/libhipimage_plugin.so"));

  Outcome outcome = run_to_end({compiler.clang, "-dumpversion"}, std::chrono::seconds(30));
  std::string version = outcome.output.substr(0, outcome.output.find('\n'));
  if (!outcome.failure.empty()) {
    return problem(text(compiler.clang, ' ', outcome.failure, ": ", version),
                   "Install that compiler again.");
  }
  if (version.substr(0, version.find('.')) != text(compiler.llvm_major)) {
    return problem(text(compiler.clang, " is now LLVM ", version, ", but the plugin is for LLVM ",
                        compiler.llvm_major),
                   "Build hipimage again with this compiler.");
  }
  Words targets;
  for (const std::string& target : compiler.targets) {
    if (&compiler_for_gpus(stack, {target}) == &compiler) targets.push_back(target);
  }
  return {name, Status::Ok,
          text(compiler.clang, ", LLVM ", version,
               targets.empty() ? "" : ", builds for " + comma_list(targets))};
}

// One stack is enough. The self-test fails if the GPU at hand needs another.
void examine_stacks(Report& report) {
  std::vector<Finding> findings;
  for (const Stack& stack : stacks()) {
    const std::string name = "HIP " + stack.hip_version;
    for (const Compiler& compiler : stack.compilers) {
      findings.push_back(attempt(name, Status::Warning, kInstallAgain,
                                 [&] { return examine_compiler(name, stack, compiler); }));
      if (findings.back().status != Status::Ok) break;
    }
  }
  if (has_cuda_stack()) {
    findings.push_back(attempt("CUDA", Status::Warning,
                               "Restore CUDA 13 and clang-22, or build hipimage again.", [] {
                                 const Words any_gpu;
                                 const Stack& stack = cuda_stack(any_gpu);
                                 return examine_compiler("CUDA", stack, stack.compilers.front());
                               }));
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
                          stack_for_own_hipcc().hip_version)};
    }));
  }
}

}  // namespace hipimage::tool
