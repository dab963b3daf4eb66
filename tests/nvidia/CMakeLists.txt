# Builds for NVIDIA's GPUs wherever CUDA is. What needs a GPU also goes into build/nvidia-folder.

if(NOT HIPIMAGE_CUDA_FOUND)
  hipimage_add_skipped_test(nvidia "needs CUDA 13, clang-22 and llvm-22-dev")
  add_test(NAME nvidia.missing_cuda COMMAND ${HIPIMAGE_COMMAND} cc --offload-arch=sm_90 kernel.hip)
  set_tests_properties(nvidia.missing_cuda PROPERTIES PASS_REGULAR_EXPRESSION "sm_90 needs CUDA")
  return()
endif()

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(target STACK cuda GPUS ${HIPIMAGE_NVIDIA_TEST_GPUS})
set(folder ${PROJECT_BINARY_DIR}/nvidia-folder)
add_custom_target(nvidia_folder ALL
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/folder/pack ${folder}
          "$<GENEX_EVAL:$<TARGET_PROPERTY:nvidia_folder,CONTENTS>>"
  COMMAND_EXPAND_LISTS VERBATIM)
add_test(NAME nvidia.folder COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/folder_test.sh ${folder}
                                    $<IF:$<BOOL:${HIPIMAGE_CHECKED}>,80,40>)

find_program(HIPIMAGE_FILECHECK22 FileCheck-22)
list(GET HIPIMAGE_NVIDIA_TEST_GPUS 0 gpu)
if(HIPIMAGE_FILECHECK22)
  add_test(NAME nvidia.command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh ${HIPIMAGE_COMMAND}
                                       ${HIPIMAGE_cuda_CLANG} ${HIPIMAGE_FILECHECK22} ${gpu})
else()
  hipimage_add_skipped_test(nvidia.command "needs llvm-22-tools")
endif()

# GoogleTest is slow to optimise, and no test is hot.
set(options OPTIONS -Xarch_host -O0 LIBRARIES test_support GTest::gtest_main)

hipimage_add_hip_program(layer_tests STOCK ${target} SOURCES layer_test.hip ${options})
hipimage_add_nvidia_test(nvidia.layer COMMAND layer_tests)

set(random_kernel ../compiler/execution/random_kernel.cpp)
add_executable(write_random_kernels write_random_kernels.cpp ${random_kernel})
target_link_libraries(write_random_kernels PRIVATE test_support)
add_custom_command(OUTPUT random_kernels.hip COMMAND write_random_kernels random_kernels.hip
                   DEPENDS write_random_kernels)
hipimage_compile_hip(${here}/random_kernels.co ${here}/random_kernels.hip ${target}
                     OPTIONS --cuda-device-only -w -I${CMAKE_CURRENT_SOURCE_DIR} LIBRARIES test_support)
hipimage_add_hip_program(image_tests ${target}
  SOURCES launch_test.hip merging_test.cpp ${random_kernel} ${here}/random_kernels.co ${options})
foreach(program IN ITEMS write_random_kernels image_tests)
  target_compile_definitions(${program} PRIVATE RANDOM_SEEDS=24)
endforeach()
hipimage_add_nvidia_test(nvidia.images COMMAND image_tests)

set(sources bindings devices image operations sampling software threads transfer)
list(TRANSFORM sources REPLACE ".+" "../runtime/\\0_test.cpp")
hipimage_compile_hip(${here}/runtime_kernels.co ../runtime/kernels.hip ${target} OPTIONS --cuda-device-only)
hipimage_add_hip_program(runtime_tests ${target} SOURCES ${sources} ${here}/runtime_kernels.co
                         LIBRARIES hipimage_surface test_support GTest::gtest_main)
configure_file(../runtime/fixtures/software_v1.cubin . COPYONLY)
target_compile_options(runtime_tests PRIVATE -O0)
target_precompile_headers(runtime_tests PRIVATE ../runtime/fixture.hpp)
hipimage_add_nvidia_test(nvidia.runtime COMMAND runtime_tests)
set_tests_properties(nvidia.runtime PROPERTIES ENVIRONMENT HIPIMAGE_TEST_KERNELS=${here}/runtime_kernels.co)

# The machine that runs the folder may have no lavapipe, so its answers are recorded here.
# Without lavapipe here either, there are none, and the test reports a skip.
add_custom_command(OUTPUT ${HIPIMAGE_LAVAPIPE_OUTCOMES} DEPENDS lavapipe_side VERBATIM
  COMMAND sh -c "\"$0\" \"$1\" || test $? = 77" $<TARGET_FILE:lavapipe_side> ${HIPIMAGE_LAVAPIPE_OUTCOMES})
hipimage_compile_hip(${here}/differential_kernels.co ../differential/kernels.hip ${target}
                     OPTIONS --cuda-device-only)
hipimage_add_hip_program(differential ${target} LIBRARIES differential_cases
  SOURCES ../differential/hipimage_side.cpp ${here}/differential_kernels.co ${HIPIMAGE_LAVAPIPE_OUTCOMES})
hipimage_add_nvidia_test(nvidia.differential
  COMMAND differential differential_kernels.co ${HIPIMAGE_LAVAPIPE_OUTCOMES})

hipimage_put_in_nvidia_folder(tests layer_tests image_tests runtime_tests differential
  ${here}/random_kernels.co ${here}/runtime_kernels.co ${here}/differential_kernels.co
  ${HIPIMAGE_LAVAPIPE_OUTCOMES} ${here}/software_v1.cubin)
