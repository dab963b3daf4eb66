#include "compile.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "child.hpp"
#include "code/bytes.hpp"
#include "command_line.hpp"
#include "installation.hpp"
#include "nvidia.hpp"
#include "process.hpp"
#include "response_files.hpp"
#include "temporary_folder.hpp"

namespace hipimage::tool {
namespace {

namespace fs = std::filesystem;
using detail::starts_with;
using detail::text;

// With no GPU named: the machine's own, or else those that the simulator can stand in for.
Words default_gpus() {
  if (Words nvidia = installed_nvidia_gpus(); !nvidia.empty() && installed_gpus().empty()) {
    return nvidia;
  }
  const Words known = stack_for_gpus({}).gpus;
  // An Instinct is simulated on request alone: it would refuse OpenCL C and HIP's textures.
  Words radeons = simulated_gpus();
  radeons.erase(std::remove(radeons.begin(), radeons.end(), "gfx942"), radeons.end());
  for (Words gpus : {installed_gpus(), radeons}) {
    auto unknown = [&](const std::string& gpu) { return !contains(known, gpu); };
    gpus.erase(std::remove_if(gpus.begin(), gpus.end(), unknown), gpus.end());
    if (!gpus.empty()) return gpus;
  }
  detail::fail("name a GPU to build for, as in --offload-arch=", known.front());
}

Words plugin_flags(const Compiler& compiler) {
  auto plugin = library_file(text("llvm", compiler.llvm_major, "/libhipimage_plugin.so"));
  // The stamp changes with the plugin, which -MD and compiler caches would otherwise not see.
  auto stamp = plugin.parent_path() / "stamp.h";
  return {"-fpass-plugin=" + plugin.string(), "--include=" + stamp.string(),
          "-I" + include_folder().string()};
}

// Given to the linker alone, so that they are harmless under -c and after `-x hip`.
Words link_flags(const Stack& stack) {
  auto runtime = library_file(stack.name + "/libhipimage.so");
  Words flags = {"-Wl," + runtime.string(), "-Wl,-rpath," + runtime.parent_path().string()};
  for (const std::string& flag : stack.link_flags) {
    flags.push_back(starts_with(flag, "-") ? flag : "-Wl," + flag);
  }
  return flags;
}

// What a compiler needs to build HIP's sources for some GPUs, with hipimage.
Words compile_flags(const Stack& stack, const Compiler& compiler, const Words& gpus) {
  Words flags = compiler.flags;
  if (is_cuda(stack)) {
    append(flags, {"-isystem" + (include_folder() / "hipimage/nvidia").string(), "-Xcuda-fatbinary",
                   "--compress=false"});
  }
  const auto is_generic = [](const std::string& gpu) {
    return gpu.find("-generic") != std::string::npos;
  };
  if (std::any_of(gpus.begin(), gpus.end(), is_generic)) {
    flags.emplace_back("-mcode-object-version=6");
  }
  append(flags, plugin_flags(compiler));
  return flags;
}

Words never_reported_unused(Words flags) {
  flags.insert(flags.begin(), "--start-no-unused-arguments");
  flags.emplace_back("--end-no-unused-arguments");
  return flags;
}

// OpenCL C has no host half, so one file for one GPU gives a code object, whatever -c says.
std::vector<Words> opencl_commands(const Request& request, const Stack& stack,
                                   const Compiler& compiler, const TemporaryFolder& folder) {
  const std::string& source = request.opencl_sources.front();
  if (is_cuda(stack)) detail::fail(source, ": OpenCL C is built for AMD's GPUs alone");
  if (request.inputs > 1) {
    detail::fail(source, ": an OpenCL C file becomes a code object of its own; compile it alone");
  }
  if (request.gpus.size() > 1) {
    detail::fail(source, ": a code object is for one GPU; name one, as in --offload-arch=",
                 request.gpus.front());
  }
  const Words target = {"--target=amdgcn-amd-amdhsa", "-mcpu=" + request.gpus.front(), "-O3"};
  const auto command_of = [&](const Compiler& clang, Words defaults, const Words& arguments) {
    append(defaults, target);
    append(defaults, compile_flags(stack, clang, request.gpus));
    Words command = {clang.clang};
    append(command, never_reported_unused(defaults));
    for (const std::string& word : arguments) {
      if (word != "-c" && word != "--cuda-device-only") command.push_back(word);
    }
    return command;
  };
  const Words language = {"-cl-std=CL2.0", "--include=hipimage/opencl.h", "-Xclang",
                          "-cl-ext=+cl_khr_gl_msaa_sharing"};
  const Compiler& own = stack.compilers.front();
  if (&compiler == &own || !request.writes_code) {
    return {command_of(own, language, request.arguments)};
  }

  // A newer clang has other names for OpenCL's built-in functions than the ROCm's libraries. So the
  // ROCm's writes bitcode, with the feature of whole_registers.cfg, and the newer one the code.
  const std::string bitcode = folder.file("source.bc");
  Words front = language, back = request.arguments;
  append(front, {"-Xclang=-target-feature", "-Xclang=-real-true16", "-MQ", request.output, "-MF",
                 fs::path(request.output).replace_extension(".d")});
  front = command_of(own, front, request.arguments);
  append(front, never_reported_unused({"-c", "-emit-llvm", "-o", bitcode}));
  back.erase(std::find(back.begin(), back.end(), source));
  append(back, {"-nogpulib", "-Xclang=-disable-llvm-passes", "-x", "ir", bitcode});
  return {front, command_of(compiler, {}, never_reported_unused(back))};
}

void warn_of_a_space(const Stack& stack, const fs::path& program) {
  if (is_cuda(stack) || hip_version_of(stack).first != 6 || hip_version_of(stack).second > 3)
    return;
  std::error_code unreachable;
  const std::string path = weakly_canonical(absolute(program, unreachable), unreachable);
  if (path.find(' ') == std::string::npos) return;
  std::cerr << "hipimage: warning: HIP " << stack.hip_version
            << " finds no kernels for <<<>>> in a program whose path has a space. Move `" << path
            << "` before you run it.\n";
}

// A host that opens HIP at run time declares HIP's types itself, so the drop-in's header, which
// includes HIP's, is not for it. `command` is the compiler with its flags.
bool declares_hip_itself(Words command, const Request& request) {
  if (!request.has_hip_source || !request.has_host_code) return false;
  for (auto word = request.arguments.begin(); word != request.arguments.end(); ++word) {
    // This run must write no file, and must leave the standard input to the next.
    if (*word == "-") return false;
    const bool has_value = contains({"-o", "--output", "-MF", "-MT", "-MQ", "-MJ"}, *word);
    if (!has_value && !starts_with(*word, "-M")) command.push_back(*word);
    if (has_value && word + 1 != request.arguments.end()) ++word;
  }
  append(command, {"-E", "-w", "--cuda-host-only", "-o", "-"});
  const std::string source =
      run_to_end(within_system_limits(command), std::chrono::minutes(10)).output;
  return source.find(" hipError_t;") != std::string::npos &&
         source.find("hip_runtime_api.h\"") == std::string::npos;
}

void read_hip_as_cuda(Words& arguments) {
  for (size_t i = 1; i < arguments.size(); ++i) {
    if (arguments[i - 1] == "-x" && arguments[i] == "hip") arguments[i] = "cuda";
  }
}

}  // namespace

Words flags_for_hipcc(const Stack& stack) {
  const Compiler& compiler = stack.compilers.front();
  Words flags = {"-std=c++17"};
  append(flags, plugin_flags(compiler));
  // The folder of the compiler's own lld, which Debian's hipcc does not name.
  for (const std::string& flag : compiler.flags) {
    if (starts_with(flag, "-B")) flags.push_back(flag);
  }
  append(flags, link_flags(stack));
  return never_reported_unused(flags);
}

Words flags_for_gpus(const Words& gpus) {
  const Stack& stack = stack_for_gpus(gpus);
  Words flags = {"-std=c++17", "-no-hip-rt"};
  append(flags, compile_flags(stack, compiler_for_gpus(stack, gpus), gpus));
  append(flags, link_flags(stack));
  return never_reported_unused(flags);
}

int compile(const Words& arguments) {
  Request request = read_command_line(arguments, newest_clang());
  request.gpus = without_repeats(request.gpus.empty() ? default_gpus() : request.gpus);
  if (request.gpus == Words{kSpirvTarget}) {
    detail::fail("images need code for the GPU itself; name it too, as in --offload-arch=",
                 kSpirvTarget, ",gfx1201");
  }
  const Stack& stack = stack_for_gpus(request.gpus);
  const Compiler& compiler = compiler_for_gpus(stack, request.gpus);
  if (!request.opencl_sources.empty()) {
    const TemporaryFolder folder;
    for (const Words& command : opencl_commands(request, stack, compiler, folder)) {
      if (const int status = run_and_wait(within_system_limits(command))) return status;
    }
    return 0;
  }

  if (request.links && request.inputs > 0) warn_of_a_space(stack, request.output);
  // A newer clang would compress in a form that the stack's runtime cannot read.
  if (&compiler != stack.compilers.data()) setenv("COMPRESSED_BUNDLE_FORMAT_VERSION", "2", 0);

  // These come first so that the user's own -O and -std win.
  Words defaults = {"-O3", "-no-hip-rt"};
  if (!is_cuda(stack)) defaults.emplace_back("-D__HIP_PLATFORM_AMD__");
  // clang refuses a C++ standard for C. From version 17 on, C++17 is its default for HIP.
  if (request.has_hip_source && !request.has_c_source) defaults.emplace_back("-std=c++17");
  if (request.relocatable_device_code && is_cuda(stack)) {
    append(defaults, {"--offload-new-driver", "--offload-link"});
  } else if (request.relocatable_device_code) {
    defaults.emplace_back("--hip-link");
    // lld 19 crashes on any HIP program that it links at -O0.
    if (!request.optimises) append(defaults, {"-Xoffload-linker", "-plugin-opt=O1"});
  }
  if (request.wants_checks) append(defaults, kCheckedFlags);
  if (is_cuda(stack)) read_hip_as_cuda(request.arguments);
  append(defaults, compile_flags(stack, compiler, request.gpus));
  for (const std::string& gpu : request.gpus) defaults.push_back("--offload-arch=" + gpu);

  Words command = {compiler.clang};
  append(command, never_reported_unused(defaults));
  Words libraries = link_flags(stack);
  if (request.wants_drop_in && !is_cuda(stack)) {
    if (!declares_hip_itself(command, request)) command.emplace_back(kDropInFlag);
    // Such a host has variables with the names of HIP's functions, which our library must not see.
    libraries.insert(libraries.begin(), "-Wl,--push-state,--as-needed");
    // ROCm's own C++ library must stay, or the system's older one would take its place.
    const auto is_cxx = [](const std::string& flag) {
      return flag.find("libstdc++") != std::string::npos;
    };
    libraries.insert(std::find_if(libraries.begin(), libraries.end(), is_cxx), "-Wl,--pop-state");
  }
  append(command, request.arguments);
  if (request.inputs > 0) append(command, never_reported_unused(libraries));
  return run_compiler(command);
}

}  // namespace hipimage::tool
