#include "compile.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "code/bytes.hpp"
#include "installation.hpp"
#include "nvidia.hpp"

namespace hipimage::tool {
namespace {

namespace fs = std::filesystem;
using detail::starts_with;
using detail::text;

// What hipcc's arguments ask for, in clang's terms.
struct Request {
  Words arguments;
  Words gpus;
  Words opencl_sources;
  fs::path output = "a.out";
  int inputs = 0;
  bool links = true;
  bool has_hip_source = false;
  bool has_c_source = false;
  bool relocatable_device_code = false;
  bool optimises = true;
};

// Those whose value could pass for a source or an option, and the commonest others. The value of
// any other counts as an input for the linker, and so stays where it is.
bool takes_value(const std::string& option) {
  static const Words options = split(
      "-o -I -D -U -L -l -u -z -T -MF -MT -MQ -MJ -include --include -imacros -isystem -iquote "
      "-idirafter -isysroot --sysroot -mllvm",
      ' ');
  return contains(options, option) || starts_with(option, "-X");
}

bool stops_before_linking(const std::string& option) {
  return contains({"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--cuda-device-only",
                   "--offload-device-only"},
                  option);
}

// As hipcc tells it by the file's ending. With "none", clang does.
std::string language_of(const fs::path& file) {
  const std::string ending = file.extension();
  if (contains({".hip", ".cu", ".cpp", ".cxx", ".cc", ".C"}, ending)) return "hip";
  return ending == ".c" ? "c" : ending == ".cl" ? "cl" : "none";
}

Request translate(const Words& arguments) {
  Request request;
  std::string users_language = "none", language_in_force = "none";
  size_t after_last_input = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    bool has_next = i + 1 < arguments.size();
    if (starts_with(word, "--offload-arch=") || starts_with(word, "--amdgpu-target=")) {
      append(request.gpus, gpus_named(word.substr(word.find('=') + 1)));
    } else if (word == "--drop-in") {
      request.arguments.insert(request.arguments.begin(), drop_in_flag());
      ++after_last_input;
    } else if (word == "--genco") {
      append(request.arguments, {"--cuda-device-only", "-c"});
      request.links = false;
    } else if (starts_with(word, "-x") && (word.size() > 2 || has_next)) {
      users_language = word.size() > 2 ? word.substr(2) : arguments[++i];
      if (users_language == "cuda") users_language = "hip";
    } else if (takes_value(word) && has_next) {
      append(request.arguments, {word, arguments[++i]});
      if (word == "-o") request.output = arguments[i];
    } else if (starts_with(word, "-") && word != "-") {
      if (starts_with(word, "-O")) request.optimises = word != "-O0";
      if (stops_before_linking(word)) request.links = false;
      if (word == "-fgpu-rdc") request.relocatable_device_code = true;
      if (word == "-fno-gpu-rdc") request.relocatable_device_code = false;
      request.arguments.push_back(word);
    } else {
      const std::string language = users_language != "none" ? users_language : language_of(word);
      if (language == "cl") request.opencl_sources.push_back(word);
      // Just before `word`, it could part an option from its value.
      if (std::exchange(language_in_force, language) != language) {
        request.arguments.insert(request.arguments.begin() + after_last_input, {"-x", language});
      }
      request.has_hip_source |= language == "hip";
      request.has_c_source |= language == "c";
      ++request.inputs;
      request.arguments.push_back(word);
      after_last_input = request.arguments.size();
    }
  }
  return request;
}

// With no GPU named: the machine's own, or else those that the simulator can stand in for.
Words default_gpus() {
  if (Words nvidia = installed_nvidia_gpus(); !nvidia.empty() && installed_gpus().empty()) {
    return nvidia;
  }
  const Stack& stack = stack_for_gpus({});
  // An Instinct is simulated on request alone: it would refuse OpenCL C and HIP's textures.
  Words radeons = simulated_gpus();
  radeons.erase(std::remove(radeons.begin(), radeons.end(), "gfx942"), radeons.end());
  for (Words gpus : {installed_gpus(), radeons}) {
    auto unknown = [&](const std::string& gpu) { return !contains(stack.gpus, gpu); };
    gpus.erase(std::remove_if(gpus.begin(), gpus.end(), unknown), gpus.end());
    if (!gpus.empty()) return gpus;
  }
  detail::fail("name a GPU to build for, as in --offload-arch=", stack.gpus.front());
}

Words compile_flags(const Stack& stack) {
  auto plugin = library_file(text("llvm", stack.llvm_major, "/libhipimage_plugin.so"));
  // The stamp changes with the plugin, which -MD and compiler caches would otherwise not see.
  auto stamp = plugin.parent_path() / "stamp.h";
  return {"-fpass-plugin=" + plugin.string(), "--include=" + stamp.string(),
          "-I" + include_folder().string()};
}

// Given to the linker alone, so that they are harmless under -c and after `-x hip`.
Words link_flags(const Stack& stack) {
  auto runtime = library_file(folder_of(stack) + "/libhipimage.so");
  Words flags = {"-Wl," + runtime.string(), "-Wl,-rpath," + runtime.parent_path().string()};
  for (const std::string& flag : stack.link_flags) {
    flags.push_back(starts_with(flag, "-") ? flag : "-Wl," + flag);
  }
  return flags;
}

Words never_reported_unused(Words flags) {
  flags.insert(flags.begin(), "--start-no-unused-arguments");
  flags.emplace_back("--end-no-unused-arguments");
  return flags;
}

// OpenCL C has no host half, so one file for one GPU gives a code object, whatever -c says.
Words opencl_command(Request request, const Stack& stack) {
  const std::string& source = request.opencl_sources.front();
  if (is_cuda(stack)) detail::fail(source, ": OpenCL C is built for AMD's GPUs alone");
  if (request.inputs > 1) {
    detail::fail(source, ": an OpenCL C file becomes a code object of its own; compile it alone");
  }
  if (request.gpus.size() > 1) {
    detail::fail(source, ": a code object is for one GPU; name one, as in --offload-arch=",
                 request.gpus.front());
  }
  Words defaults = {"--target=amdgcn-amd-amdhsa",
                    "-mcpu=" + request.gpus.front(),
                    "-O3",
                    "-cl-std=CL2.0",
                    "-include",
                    "hipimage/opencl.h",
                    "-Xclang",
                    "-cl-ext=+cl_khr_gl_msaa_sharing"};
  append(defaults, stack.compile_flags);
  append(defaults, compile_flags(stack));
  Words command = {stack.clang};
  append(command, never_reported_unused(defaults));
  for (const std::string& word : request.arguments) {
    if (word != "-c" && word != "--cuda-device-only") command.push_back(word);
  }
  return command;
}

// What makes clang's CUDA mode take HIP's sources.
Words cuda_flags(const Stack& stack) {
  Words flags = stack.compile_flags;
  append(flags, {"-isystem" + (include_folder() / "hipimage/nvidia").string(), "-Xcuda-fatbinary",
                 "--compress=false"});
  return flags;
}

void warn_of_a_space(const fs::path& program) {
  std::error_code unreachable;
  const std::string path = weakly_canonical(absolute(program, unreachable), unreachable);
  if (path.find(' ') == std::string::npos) return;
  std::cerr << "hipimage: warning: HIP 6.3 finds no kernels for <<<>>> in a program whose path has "
               "a space. Move `"
            << path << "` before you run it.\n";
}

void read_hip_as_cuda(Words& arguments) {
  for (size_t i = 1; i < arguments.size(); ++i) {
    if (arguments[i - 1] == "-x" && arguments[i] == "hip") arguments[i] = "cuda";
  }
}

}  // namespace

Words gpus_named(const std::string& list) {
  Words gpus;
  for (const std::string& name : split(list, ',')) {
    if (name.empty()) continue;
    Words named = name == "native" ? installed_gpus() : Words{name};
    append(gpus, named.empty() ? installed_nvidia_gpus() : named);
  }
  return gpus;
}

std::string drop_in_flag() { return "--include=hipimage/drop_in.hpp"; }

Words hipimage_flags(const Stack& stack) {
  Words flags = {"-std=c++17"};
  if (is_cuda(stack)) append(flags, cuda_flags(stack));
  append(flags, compile_flags(stack));
  // The folder of the compiler's own lld, which Debian's hipcc does not name.
  for (const std::string& flag : stack.compile_flags) {
    if (starts_with(flag, "-B")) flags.push_back(flag);
  }
  append(flags, link_flags(stack));
  return never_reported_unused(flags);
}

Words compiler_command(const Words& arguments) {
  Request request = translate(arguments);
  request.gpus = without_repeats(request.gpus.empty() ? default_gpus() : request.gpus);
  const Stack& stack = stack_for_gpus(request.gpus);
  if (!request.opencl_sources.empty()) return opencl_command(request, stack);

  if (stack.hip_major == 6 && request.links && request.inputs > 0) warn_of_a_space(request.output);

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
  if (is_cuda(stack)) read_hip_as_cuda(request.arguments);
  append(defaults, is_cuda(stack) ? cuda_flags(stack) : stack.compile_flags);
  append(defaults, compile_flags(stack));
  for (const std::string& gpu : request.gpus) defaults.push_back("--offload-arch=" + gpu);

  Words command = {stack.clang};
  append(command, never_reported_unused(defaults));
  append(command, request.arguments);
  if (request.inputs > 0) append(command, never_reported_unused(link_flags(stack)));
  return command;
}

}  // namespace hipimage::tool
