// Reads hipcc's arguments.
#pragma once

#include <filesystem>

#include "words.hpp"

namespace hipimage::tool {

// What --drop-in adds.
constexpr char kDropInFlag[] = "--include=hipimage/drop_in.hpp";

// What --checked adds.
inline const Words kCheckedFlags = {"-DHIPIMAGE_CHECKED", "-gline-tables-only"};

// What they ask for, in clang's terms.
struct Request {
  Words arguments;  // without the GPUs
  Words gpus;
  Words opencl_sources;
  std::filesystem::path output = "a.out";
  int inputs = 0;
  bool wants_drop_in = false;
  bool wants_checks = false;
  bool has_host_code = true;
  bool links = true;
  bool writes_code = true;
  bool has_hip_source = false;
  bool has_c_source = false;
  bool relocatable_device_code = false;
  bool optimises = true;
};

// `clang` is asked which words are the values of options.
Request read_command_line(const Words& arguments, const std::string& clang);

// The GPUs in a value of --offload-arch: names with commas between them, or `native`.
Words gpus_named(const std::string& list);

}  // namespace hipimage::tool
