# The kernels are built apart from the GoogleTest programs, which a HIP compiler would parse again
# for every GPU and optimisation level.

foreach(stack IN LISTS HIPIMAGE_STACKS)
  hipimage_test_gpus(${stack} gpus)
  if(NOT gpus)
    continue()
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${stack})
  foreach(level IN ITEMS O0 O3)
    hipimage_compile_hip(${folder}/plugin_${level}.co kernels.hip STACK ${stack} GPUS ${gpus}
                         OPTIONS -${level} --cuda-device-only)
  endforeach()
  add_executable(compiler_execution_${stack} execution_test.cpp ${folder}/plugin_O0.co
                                             ${folder}/plugin_O3.co)
  target_compile_definitions(compiler_execution_${stack} PRIVATE CODE_FOLDER="${folder}"
                             KERNEL_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/kernels.hip")
  target_compile_options(compiler_execution_${stack} PRIVATE -O0)
  target_include_directories(compiler_execution_${stack} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(compiler_execution_${stack} PRIVATE hipimage_runtime_${stack}
                                                            GTest::gtest_main)
  hipimage_add_hip_program(no_plugin_${stack} STOCK STACK ${stack} GPUS ${gpus} SOURCES no_plugin.hip
                           LIBRARIES hipimage_runtime_${stack} test_support)
endforeach()
hipimage_add_gpu_test(compiler.no_plugin
  COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@ -- $<TARGET_FILE:no_plugin_@STACK@>)
hipimage_add_gpu_test(compiler.execution
  COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@ --
          $<TARGET_FILE:compiler_execution_@STACK@>)

list(GET HIPIMAGE_STACKS 0 stack)
if(gfx942 IN_LIST HIPIMAGE_${stack}_GPUS)
  hipimage_add_hip_program(no_plugin_fast_math STOCK STACK ${stack} GPUS gfx942 SOURCES no_plugin.hip
                           OPTIONS -Xarch_device -ffast-math
                           LIBRARIES hipimage_runtime_${stack} test_support)
  add_test(NAME compiler.no_plugin_fast_math
           COMMAND ${HIPIMAGE_COMMAND} run --sim gfx942 -- $<TARGET_FILE:no_plugin_fast_math>)
endif()

add_executable(compiler_merging_${stack} aliasing_test.cpp merging_test.cpp patterns_test.cpp
                                         random_kernel.cpp software_test.cpp)
target_compile_options(compiler_merging_${stack} PRIVATE -O0)
target_compile_definitions(compiler_merging_${stack} PRIVATE
                           SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(compiler_merging_${stack} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(compiler_merging_${stack} PRIVATE hipimage_runtime_${stack} sample_simulation
                                                        GTest::gtest_main)

# compiler.<name>.<gpu> runs the tests that the filter names. The rest is their environment.
function(add_merging_test name gpu filter)
  set(test compiler.${name}.${gpu})
  if(NOT gpu IN_LIST HIPIMAGE_${stack}_GPUS)
    hipimage_add_skipped_test(${test} "${gpu} needs ROCm 6.3 or later")
    return()
  endif()
  add_test(NAME ${test} COMMAND ${HIPIMAGE_COMMAND} run --sim ${gpu} --stats ${test}.json --
                                $<TARGET_FILE:compiler_merging_${stack}> --gtest_filter=${filter})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT "${ARGN}" TIMEOUT 900)
endfunction()

add_merging_test(merging gfx1030 Merging.* FIRST_SEED=0 SEEDS=24)
add_merging_test(merging gfx1100 Merging.*:HardSeeds.* FIRST_SEED=24 SEEDS=48)
add_merging_test(merging gfx1151 Merging.*:HardSeeds.* FIRST_SEED=72 SEEDS=96)
add_merging_test(merging gfx1201 Merging.*:HardSeeds.* FIRST_SEED=168 SEEDS=96)
add_merging_test(software_merging gfx942 SoftwareMerging.* FIRST_SEED=0 SEEDS=32)
add_merging_test(software_merging gfx1201 SoftwareMerging.* FIRST_SEED=32 SEEDS=24)
add_merging_test(software gfx942 Software.*:Aliasing.*)
add_merging_test(software gfx1201 Software.*:Aliasing.*)
add_merging_test(patterns gfx942 Loops.*)
add_merging_test(patterns gfx1151 Patterns.*:Loops.*)
add_merging_test(patterns gfx1201 Patterns.*:Loops.*)

if(HIPIMAGE_${stack}_LLVM_MAJOR EQUAL 19 AND gfx1201 IN_LIST HIPIMAGE_${stack}_GPUS)
  set(stock ${CMAKE_CURRENT_BINARY_DIR}/stock)
  add_executable(write_stock_kernels write_stock_kernels.cpp random_kernel.cpp)
  target_compile_options(write_stock_kernels PRIVATE -O0)
  add_custom_command(OUTPUT ${stock}.hip COMMAND write_stock_kernels ${stock}.hip
                     DEPENDS write_stock_kernels)
  foreach(merging IN ITEMS 0 1)
    hipimage_compile_hip(${stock}${merging}.co ${stock}.hip STOCK STACK ${stack} COMPILER ${stack}
      GPUS gfx1201 OPTIONS --cuda-device-only -I${HIPIMAGE_INCLUDE_DIR} -I${CMAKE_CURRENT_SOURCE_DIR} -w
              -Xclang=-mllvm -Xclang=-amdgpu-enable-image-intrinsic-optimizer=${merging})
    target_sources(compiler_merging_${stack} PRIVATE ${stock}${merging}.co)
  endforeach()
  add_merging_test(stock_fault gfx1201 StockLlvm.* STOCK_CODE=${stock})
else()
  hipimage_add_skipped_test(compiler.stock_fault.gfx1201 "it needs LLVM 19 and gfx1201")
endif()
