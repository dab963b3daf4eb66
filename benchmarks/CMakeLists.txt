find_package(benchmark REQUIRED)

set(stack ${HIPIMAGE_SAMPLE_STACK})

add_library(benchmark_harness STATIC support/harness.cpp)
target_include_directories(benchmark_harness PUBLIC support ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(benchmark_harness PUBLIC
  benchmark::benchmark hipimage_runtime_${stack} sample_simulation)

# Each program lands in build/benchmarks. Its test checks results and counts, never a time.
function(hipimage_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;TEST_OPTIONS")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE benchmark_harness)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
  add_dependencies(${name} hipimage_product)
  add_test(NAME benchmarks.${name} COMMAND ${name} --benchmark_min_time=0.01 ${ARG_TEST_OPTIONS})
endfunction()

add_subdirectory(compile_time compile_time.build)  # the program takes the folder's name
add_subdirectory(msaa)
add_subdirectory(nvidia)
add_subdirectory(programs)
add_subdirectory(runtime)
add_subdirectory(simulator)
add_subdirectory(software)
