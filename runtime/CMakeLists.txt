find_package(nlohmann_json 3 REQUIRED)

# Reads code objects and their binding tables. It needs no HIP, so the command shares it.
add_library(hipimage_code STATIC
  src/code/binding_table.cpp
  src/code/code_object.cpp
  src/code/elf_file.cpp
  src/code/metadata.cpp
  src/code/names.cpp)
target_include_directories(hipimage_code PUBLIC include src)
target_link_libraries(hipimage_code PRIVATE nlohmann_json::nlohmann_json)
