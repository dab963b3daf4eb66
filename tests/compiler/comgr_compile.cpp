// A program that links comgr and calls it directly, for the hook's tests.
//
//   comgr_compile GPU OUTPUT SOURCE      compiles HIP source to bitcode

#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif

#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>

#define CHECK(call) \
  if ((call) != AMD_COMGR_STATUS_SUCCESS) throw std::runtime_error(#call)

int main(int count, char** words) try {
  if (count != 4) throw std::runtime_error("usage: comgr_compile GPU OUTPUT SOURCE");
  std::ifstream file(words[3]);
  const std::string text(std::istreambuf_iterator<char>(file), {});

  amd_comgr_data_t source;
  amd_comgr_data_set_t inputs;
  amd_comgr_data_set_t results;
  CHECK(amd_comgr_create_data(AMD_COMGR_DATA_KIND_SOURCE, &source));
  CHECK(amd_comgr_set_data(source, text.size(), text.data()));
  CHECK(amd_comgr_set_data_name(source, "source.hip"));
  CHECK(amd_comgr_create_data_set(&inputs));
  CHECK(amd_comgr_create_data_set(&results));
  CHECK(amd_comgr_data_set_add(inputs, source));

  amd_comgr_action_info_t info;
  const char* options[] = {"-nogpuinc"};
  CHECK(amd_comgr_create_action_info(&info));
  CHECK(amd_comgr_action_info_set_isa_name(
      info, (std::string("amdgcn-amd-amdhsa--") + words[1]).c_str()));
  CHECK(amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_HIP));
  CHECK(amd_comgr_action_info_set_option_list(info, options, 1));
  CHECK(amd_comgr_do_action(AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC, info, inputs, results));

  amd_comgr_data_t bitcode;
  size_t size = 0;
  CHECK(amd_comgr_action_data_get_data(results, AMD_COMGR_DATA_KIND_BC, 0, &bitcode));
  CHECK(amd_comgr_get_data(bitcode, &size, nullptr));
  std::string bytes(size, '\0');
  CHECK(amd_comgr_get_data(bitcode, &size, bytes.data()));
  std::ofstream(words[2], std::ios::binary) << bytes;
  return 0;
} catch (const std::exception& error) {
  std::cout << "failed: " << error.what() << '\n';
  return 1;
}
