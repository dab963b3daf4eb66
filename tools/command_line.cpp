#include "command_line.hpp"

#include <utility>

#include "child.hpp"
#include "code/bytes.hpp"
#include "nvidia.hpp"
#include "response_files.hpp"

namespace hipimage::tool {
namespace {

using detail::starts_with;

bool is_option(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

enum class Meaning {
  Gpus,
  NoGpus,
  DropIn,
  Checked,
  CodeObject,
  Language,
  Output,
  Level,
  NoLinking,
  NoCode,
  DeviceOnly,
  Relocatable,
  NotRelocatable,
};

struct Option {
  const char* name;
  Meaning meaning;
  bool is_prefix = false;  // its value is joined to it
};

// The options that concern us. clang alone knows the rest.
constexpr Option kOptions[] = {
    {"--offload-arch=", Meaning::Gpus, true},
    {"--amdgpu-target=", Meaning::Gpus, true},
    {"--cuda-gpu-arch=", Meaning::Gpus, true},
    {"--no-offload-arch=", Meaning::NoGpus, true},
    {"--no-cuda-gpu-arch=", Meaning::NoGpus, true},
    {"--drop-in", Meaning::DropIn},
    {"--checked", Meaning::Checked},
    {"--genco", Meaning::CodeObject},
    {"--language=", Meaning::Language, true},
    {"--language", Meaning::Language},
    {"-x", Meaning::Language, true},
    {"-o", Meaning::Output},
    {"--output", Meaning::Output},
    {"-O", Meaning::Level, true},
    {"-c", Meaning::NoLinking},
    {"-S", Meaning::NoLinking},
    {"-E", Meaning::NoCode},
    {"-M", Meaning::NoCode},
    {"-MM", Meaning::NoCode},
    {"-fsyntax-only", Meaning::NoCode},
    {"--cuda-device-only", Meaning::DeviceOnly},
    {"--offload-device-only", Meaning::DeviceOnly},
    {"-fgpu-rdc", Meaning::Relocatable},
    {"-fno-gpu-rdc", Meaning::NotRelocatable},
};

const Option* option_of(const std::string& word) {
  for (const Option& option : kOptions) {
    if (option.is_prefix ? starts_with(word, option.name) : word == option.name) return &option;
  }
  return nullptr;
}

// Whether each word is an input or one of kOptions, and not the value of some other option. clang
// gets the line with a missing file in the place of each candidate, and names those that it misses.
std::vector<bool> stands_alone(const Words& words, const std::string& clang) {
  const auto stand_in = [](size_t index) { return detail::text("/dev/null/", index); };
  Words question = {clang, "-###", stand_in(words.size())};
  for (size_t i = 0; i < words.size(); ++i) {
    question.push_back(is_option(words[i]) && !option_of(words[i]) ? words[i] : stand_in(i));
  }
  append(question, {"-fmessage-length=0", "-Wno-fatal-errors"});
  const std::string answer =
      run_to_end(within_system_limits(question), std::chrono::minutes(10)).output;

  const std::string complaint = "no such file or directory: '/dev/null/";
  std::vector<bool> alone(words.size() + 1);
  for (size_t at = 0; (at = answer.find(complaint, at)) != std::string::npos;) {
    at += complaint.size();
    alone.at(std::stoul(answer.substr(at, 20))) = true;
  }
  // An option such as --version makes it answer before it looks at any input.
  for (size_t i = 0; !alone.back() && i < words.size(); ++i) alone[i] = option_of(words[i]);
  return alone;
}

// As hipcc tells it by the file's ending. With "none", clang does.
std::string language_of(const std::filesystem::path& file) {
  const std::string ending = file.extension();
  if (contains({".hip", ".cu", ".cpp", ".cxx", ".cc", ".C"}, ending)) return "hip";
  return ending == ".c" ? "c" : ending == ".cl" ? "cl" : "none";
}

class Reader {
 public:
  Request request;

  void add_input(const std::string& file) {
    const std::string language = users_language_ != "none" ? users_language_ : language_of(file);
    if (language == "cl") request.opencl_sources.push_back(file);
    if (std::exchange(language_in_force_, language) != language) {
      append(request.arguments, {"-x", language});
    }
    request.has_hip_source |= language == "hip";
    request.has_c_source |= language == "c";
    ++request.inputs;
    request.arguments.push_back(file);
  }

  // `words` are the option and any value that follows it.
  void add_option(const Option& option, const Words& words) {
    const std::string value =
        words.size() > 1 ? words[1] : words[0].substr(std::string(option.name).size());
    switch (option.meaning) {
      case Meaning::Gpus:
        return append(request.gpus, gpus_named(value));
      case Meaning::NoGpus:
        return remove_gpus(gpus_named(value));
      case Meaning::DropIn:
        request.wants_drop_in = true;
        return;
      case Meaning::Checked:
        request.wants_checks = true;
        return;
      case Meaning::CodeObject:
        request.links = request.has_host_code = false;
        return append(request.arguments, {"--cuda-device-only", "-c"});
      case Meaning::Language:
        users_language_ = value == "cuda" ? "hip" : value;
        return;
      case Meaning::Output:
        request.output = value;
        break;
      case Meaning::Level:
        request.optimises = value != "0";
        break;
      case Meaning::DeviceOnly:
        request.links = request.has_host_code = false;
        break;
      case Meaning::NoCode:
        request.writes_code = false;
        [[fallthrough]];
      case Meaning::NoLinking:
        request.links = false;
        break;
      case Meaning::Relocatable:
      case Meaning::NotRelocatable:
        request.relocatable_device_code = option.meaning == Meaning::Relocatable;
        break;
    }
    append(request.arguments, words);
  }

 private:
  void remove_gpus(const Words& unwanted) {
    const auto goes = [&](const std::string& gpu) {
      return contains(unwanted, gpu) || contains(unwanted, "all");
    };
    Words& gpus = request.gpus;
    gpus.erase(std::remove_if(gpus.begin(), gpus.end(), goes), gpus.end());
  }

  std::string users_language_ = "none", language_in_force_ = "none";
};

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

Request read_command_line(const Words& arguments, const std::string& clang) {
  const Words words = with_response_files_read(arguments);
  const std::vector<bool> alone = stands_alone(words, clang);
  Reader reader;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const Option* option = option_of(word);
    if (!alone[i]) {
      reader.request.arguments.push_back(word);
    } else if (option == nullptr) {
      reader.add_input(word);
    } else if (!contains({"-x", "--language", "-o", "--output"}, word)) {
      reader.add_option(*option, {word});
    } else if (++i < words.size()) {
      reader.add_option(*option, {word, words[i]});
    } else {
      detail::fail(word, " needs a value after it");
    }
  }
  return reader.request;
}

}  // namespace hipimage::tool
