// The `hipimage` command's arguments.
#include <CLI/CLI.hpp>
#include <cstring>
#include <iostream>
#include <utility>

#include "command_line.hpp"
#include "compile.hpp"
#include "doctor/doctor.hpp"
#include "fail.hpp"
#include "inspect.hpp"
#include "nvidia.hpp"
#include "run.hpp"

namespace hipimage::tool {
namespace {

constexpr int kUsageStatus = 2;

constexpr char kStackHelp[] =
    "HIPIMAGE_HIP and HIPIMAGE_LLVM, each a major version, choose among ROCms and compilers.";

constexpr char kDropInHelp[] = "Run HIP's texture and surface functions on hipimage's images";

constexpr char kCheckedHelp[] = "Have kernels check each access, and say what went wrong and where";

void print_flags(const Words& lists_of_gpus, bool drop_in, bool checked, bool compiler_alone) {
  Words gpus;
  for (const std::string& list : lists_of_gpus) append(gpus, gpus_named(list));
  Words words = gpus.empty() ? flags_for_hipcc(stack_for_own_hipcc()) : flags_for_gpus(gpus);
  if (drop_in) words.emplace_back(kDropInFlag);
  if (checked) append(words, kCheckedFlags);
  if (compiler_alone) words = {compiler_for_gpus(stack_for_gpus(gpus), gpus).clang};
  const char* separator = "";
  for (const std::string& flag : words) {
    std::cout << std::exchange(separator, " ");
    // As pkg-config escapes them, for make and eval.
    for (char c : flag) std::cout << (std::strchr(" \t\"'\\$&;()<>|*?#`", c) ? "\\" : "") << c;
  }
  std::cout << '\n';
}

int execute(int argc, char** argv) {
  CLI::App app("Typed images and samplers for HIP kernels.", "hipimage");
  app.set_version_flag("--version", "hipimage " HIPIMAGE_VERSION);
  app.require_subcommand(0, 1);

  auto* cc = app.add_subcommand("cc", "Compile and link as hipcc does, with hipimage added");
  Words cc_arguments;
  cc->add_option("ARGS", cc_arguments, "hipcc's arguments")->required();
  cc->add_flag("--drop-in")->description(kDropInHelp);
  cc->add_flag("--checked")->description(kCheckedHelp);
  cc->footer(std::string("Example: hipimage cc --offload-arch=gfx1201 resolve.hip -o resolve\n"
                         "Without --offload-arch it builds for this machine's GPUs, or else for "
                         "the simulated ones.\n") +
             kStackHelp);

  auto* flags = app.add_subcommand("flags", "Print the flags that add hipimage to a hipcc build");
  Words flags_gpus;
  auto* flags_arch =
      flags->add_option("--offload-arch", flags_gpus,
                        "Print them for the compiler that `cc` would use for this GPU, instead of "
                        "for the hipcc on the PATH");
  bool drop_in = false, checked = false, compiler_alone = false;
  flags->add_flag("--compiler", compiler_alone, "Print that compiler instead")->needs(flags_arch);
  flags->add_flag("--drop-in", drop_in, kDropInHelp);
  flags->add_flag("--checked", checked, kCheckedHelp);
  flags->footer(std::string("Example: hipcc $(hipimage flags) resolve.hip -o resolve\n") +
                kStackHelp);

  auto* run_command =
      app.add_subcommand("run", "Run a program with images in hiprtc, or on a simulated GPU");
  RunOptions run_options;
  auto* sim = run_command->add_option("--sim", run_options.gpus,
                                      "Simulate one of " + detail::comma_list(simulated_gpus()));
  sim->type_name("GPU");
  run_command
      ->add_option("--stats", run_options.stats_file,
                   "Write the instructions that each launch executed, as JSON")
      ->type_name("FILE")
      ->needs(sim);
  run_command->add_flag("--drop-in", run_options.drop_in,
                        "Give the drop-in to a host that was not built with it, and to its hiprtc");
  run_command->add_flag(
      "--checked", run_options.checked,
      "Compile hiprtc's sources with checks, and support checked code that is loaded from files");
  run_command->add_flag("--count-out-of-range", run_options.counts_out_of_range,
                        "The same, and have checked code count its accesses outside each image");
  run_command->add_option("PROGRAM", run_options.command, "The program and its arguments");
  run_command->positionals_at_end();
  run_command->footer("Example: hipimage run --sim gfx1201 -- ./resolve frame.png");

  auto* inspect_command = app.add_subcommand("inspect", "Print the binding tables in a file");
  std::string file;
  bool as_json = false;
  inspect_command->add_flag("--json", as_json, "Print JSON");
  inspect_command->add_option("FILE", file, "A code object, offload bundle or executable")
      ->required();

  auto* doctor_command =
      app.add_subcommand("doctor", "Check the toolchain, then run a self-test on the GPUs");
  DoctorOptions doctor_options;
  doctor_command->add_flag("--json", doctor_options.as_json, "Print a report to attach to a bug");
  auto* doctor_sim =
      doctor_command->add_option("--sim", doctor_options.simulated, "Test a simulated GPU instead");
  doctor_sim->type_name("GPU");
  doctor_command->add_option("--only", doctor_options.only, "Run these checks alone")
      ->delimiter(',')
      ->check(CLI::IsMember(check_names()));
  doctor_command
      ->add_option("--timeout", doctor_options.seconds, "Seconds until a check counts as hung")
      ->check(CLI::Range(1, 86400))
      ->capture_default_str();
  doctor_command->footer(
      std::string("Exit status: 0 if all is well, 1 if something failed, 3 if there is no GPU.\n") +
      kStackHelp);

  // What follows `cc` or `run ... --` is another program's, so the parser must not see it.
  Words words(argv + 1, argv + argc);
  if (words.size() > 1 && words[0] == "cc" && words[1] != "--help" && words[1] != "-h") {
    return compile({words.begin() + 1, words.end()});
  }
  Words program;
  auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes != words.end() && words[0] == "run") {
    program.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }

  try {
    app.parse(Words(words.rbegin(), words.rend()));
    if (*run_command) {
      if (!run_options.command.empty() && !program.empty()) run_options.command.emplace_back("--");
      append(run_options.command, program);
      if (run_options.command.empty()) throw CLI::RequiredError("PROGRAM");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageStatus;
  }
  if (*sim) check_simulated(run_options.gpus);
  if (*doctor_sim) check_simulated(doctor_options.simulated);
  if (*flags) {
    print_flags(flags_gpus, drop_in, checked, compiler_alone);
  } else if (*inspect_command) {
    inspect(file, as_json, std::cout);
  } else if (*doctor_command) {
    return doctor(doctor_options, std::cout);
  } else if (*run_command) {
    return run(run_options);
  } else {
    std::cerr << app.help();
    return kUsageStatus;
  }
  return 0;
}

}  // namespace
}  // namespace hipimage::tool

int main(int argc, char** argv) {
  try {
    int status = hipimage::tool::execute(argc, argv);
    if (!std::cout.flush()) hipimage::detail::fail("cannot write to the standard output");
    return status;
  } catch (const hipimage::Error& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "hipimage: " << error.what() << '\n';
  }
  return 1;
}
