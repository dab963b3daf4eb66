find_package(nlohmann_json 3 REQUIRED)

add_executable(vulkan_suite vulkan_suite.cpp)
target_include_directories(vulkan_suite PRIVATE ${HIPIMAGE_INCLUDE_DIR})
target_link_libraries(vulkan_suite PRIVATE benchmark::benchmark sample_vulkan)
hipimage_add_shader(vulkan_suite fill.comp)
foreach(value IN ITEMS float vec4)
  foreach(samples IN ITEMS 2 4 8)
    hipimage_add_shader(vulkan_suite resolve.comp NAME resolve_${value}_${samples}
                        DEFINES VALUE=${value} SAMPLES=${samples})
  endforeach()
endforeach()

add_executable(nvidia_report report.cpp)
target_compile_options(nvidia_report PRIVATE -O0)
target_link_libraries(nvidia_report PRIVATE nlohmann_json::nlohmann_json)

add_test(NAME benchmarks.vulkan_suite
         COMMAND vulkan_suite --size=64x16 --lavapipe --benchmark_out=lavapipe.json)
add_test(NAME benchmarks.nvidia_report COMMAND nvidia_report lavapipe.json)
set_tests_properties(benchmarks.vulkan_suite PROPERTIES FIXTURES_SETUP timings SKIP_RETURN_CODE 77)
set_tests_properties(benchmarks.nvidia_report PROPERTIES
  FIXTURES_REQUIRED timings PASS_REGULAR_EXPRESSION "resolve/Rgba8Unorm/4x\n  Vulkan shader +[0-9]")

# scripts/benchmark runs the two programs above on a Radeon too.
if(NOT HIPIMAGE_CUDA_FOUND)
  return()
endif()

# The kernels are files beside the program, so that a change to them rebuilds nothing else.
set(code ${CMAKE_CURRENT_BINARY_DIR}/hipimage_kernels.co ${CMAKE_CURRENT_BINARY_DIR}/peer_kernels.co)
set(device_code STACK cuda GPUS ${HIPIMAGE_NVIDIA_TEST_GPUS} OPTIONS --cuda-device-only)
hipimage_compile_hip(${CMAKE_CURRENT_BINARY_DIR}/hipimage_kernels.co hipimage_kernels.hip ${device_code})
hipimage_compile_hip(${CMAKE_CURRENT_BINARY_DIR}/peer_kernels.co peer_kernels.hip STOCK ${device_code}
                     -I${HIPIMAGE_INCLUDE_DIR})
list(APPEND code ${CMAKE_CURRENT_BINARY_DIR}/program_kernels.co)
hipimage_compile_hip(${CMAKE_CURRENT_BINARY_DIR}/program_kernels.co ../programs/kernels.hip ${device_code})
hipimage_add_hip_program(nvidia_suite STACK cuda
  SOURCES contenders.cpp nvidia_suite.cpp ../programs/scene.cpp ../support/harness.cpp ${code}
  LIBRARIES benchmark::benchmark sample_simulation test_support)
target_include_directories(nvidia_suite PRIVATE ../support)

hipimage_add_nvidia_test(benchmarks.nvidia_suite COMMAND nvidia_suite --size=256x128)
hipimage_put_in_nvidia_folder(benchmarks nvidia_suite vulkan_suite nvidia_report ${code})
