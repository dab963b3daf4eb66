find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

# The variables of a stack or compiler, as C++ initialisers.
function(append_fields variable owner)
  foreach(key IN LISTS ARGN)
    hipimage_relocated(${owner} ${key} "\" + prefix + \"" words)
    list(JOIN words "\", \"" words)
    if(words)
      set(words "\"${words}\"")
    endif()
    string(APPEND ${variable} ", {${words}}")
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

function(write_stacks file)
  set(rows "")
  foreach(stack IN LISTS ARGN)
    string(APPEND rows "{\"${stack}\"")
    append_fields(rows ${stack} HIP_VERSION HIPCC LINK_FLAGS GPUS NEEDED_FILES REMEDY)
    string(APPEND rows ", {")
    foreach(compiler IN LISTS HIPIMAGE_${stack}_COMPILERS)
      string(APPEND rows "\n  {${HIPIMAGE_${compiler}_LLVM_MAJOR}")
      append_fields(rows ${compiler} CLANG COMPILE_FLAGS TARGETS UNSAFE_TARGETS)
      string(APPEND rows "},")
    endforeach()
    string(APPEND rows "}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "${rows}")
endfunction()

write_stacks(stacks.inc ${HIPIMAGE_STACKS})
if(HIPIMAGE_CUDA_FOUND)
  write_stacks(cuda_stack.inc cuda)
else()
  write_stacks(cuda_stack.inc)
endif()

add_executable(hipimage_command
  child.cpp
  command_line.cpp
  compile.cpp
  doctor/doctor.cpp
  doctor/driver.cpp
  doctor/gpu_tests.cpp
  doctor/report.cpp
  doctor/toolchain.cpp
  doctor/workarounds.cpp
  inspect.cpp
  installation.cpp
  main.cpp
  nvidia.cpp
  process.cpp
  response_files.cpp
  run.cpp
  stacks.cpp)
target_include_directories(hipimage_command PRIVATE . ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
target_compile_definitions(hipimage_command PRIVATE HIPIMAGE_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and the header-only libraries compile much faster.
target_compile_options(hipimage_command PRIVATE -O0)
target_link_libraries(hipimage_command PRIVATE ${CMAKE_DL_LIBS} hipimage_code CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(hipimage_command PROPERTIES
  OUTPUT_NAME hipimage RUNTIME_OUTPUT_DIRECTORY ${HIPIMAGE_BIN_DIR})
add_dependencies(hipimage_product hipimage_command)

add_subdirectory(self_test)
