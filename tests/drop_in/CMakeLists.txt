# The tests are a stock program: HIP's texture API, with the drop-in forced into each file.
set(sources array_test.cpp blocks_test.cpp filtering_test.cpp kernels.hip surface_test.cpp texture_test.cpp)
set(hip_sources driver_test.cpp graph_test.cpp reference_test.hip size_test.cpp)
set(libraries LIBRARIES test_support GTest::gtest_main)

add_custom_target(drop_in_tests)
foreach(stack IN LISTS HIPIMAGE_STACKS)
  hipimage_test_gpus(${stack} gpus)
  if(gpus)
    hipimage_add_hip_program(drop_in_tests_${stack} STACK ${stack} GPUS ${gpus} SOURCES ${sources} ${hip_sources}
                             OPTIONS ${HIPIMAGE_DROP_IN} -Xarch_host -O0 -Wno-deprecated-declarations ${libraries})
    target_compile_options(drop_in_tests_${stack} PRIVATE ${HIPIMAGE_DROP_IN} -Wno-deprecated-declarations)
    add_dependencies(drop_in_tests drop_in_tests_${stack})
  endif()
endforeach()
hipimage_add_gpu_test(drop_in
  COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@,@GPU@ -- $<TARGET_FILE:drop_in_tests_@STACK@>)

# On an NVIDIA GPU the same sources use CUDA's own textures, and so check what the tests expect.
if(HIPIMAGE_CUDA_FOUND)
  hipimage_add_hip_program(cuda_texture_tests STOCK STACK cuda GPUS ${HIPIMAGE_NVIDIA_TEST_GPUS}
                           SOURCES ${sources} OPTIONS -Xarch_host -O0 ${libraries})
  hipimage_add_nvidia_test(nvidia.cuda_textures COMMAND cuda_texture_tests)
  hipimage_put_in_nvidia_folder(tests cuda_texture_tests)
endif()

# As a user builds, with the newest stack and for two GPUs at once.
list(GET HIPIMAGE_STACKS 0 stack)
set(gpus ${HIPIMAGE_${stack}_GPUS})
if(gfx942 IN_LIST gpus AND gfx1100 IN_LIST gpus)
  add_test(NAME drop_in.command
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh ${HIPIMAGE_COMMAND}
                   ${HIPIMAGE_${stack}_HIP_MAJOR} ${HIPIMAGE_${stack}_CLANG}
                   ${HIPIMAGE_${stack}_COMPILE_FLAGS} -I${HIPIMAGE_INCLUDE_DIR})

  set(stock ${CMAKE_CURRENT_BINARY_DIR}/program_on_hip.o)
  hipimage_compile_hip(${stock} beside_hip/program.hip STOCK STACK ${stack} GPUS gfx1100 LIBRARIES test_support
                       OPTIONS -Xarch_host -O0 -Wno-deprecated-declarations -DPROGRAM=program_on_hip -DNAMESPACE=on_hip)
  hipimage_add_hip_program(drop_in_beside_hip STACK ${stack} GPUS gfx1100
    SOURCES beside_hip/calls_test.cpp beside_hip/program.hip ${stock} ${libraries}
    OPTIONS ${HIPIMAGE_DROP_IN} -Xarch_host -O0 -Wno-deprecated-declarations -DPROGRAM=program_on_drop_in -DNAMESPACE=on_drop_in)
  target_compile_definitions(drop_in_beside_hip PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs/drop-in.md")
  add_test(NAME drop_in.beside_hip COMMAND ${HIPIMAGE_COMMAND} run --sim gfx1100 -- $<TARGET_FILE:drop_in_beside_hip>)

  hipimage_add_hip_program(run_time_kernels STACK ${stack} GPUS gfx942 gfx1100 SOURCES run_time_kernels.cpp)
  target_compile_options(run_time_kernels PRIVATE ${HIPIMAGE_DROP_IN} -Wno-deprecated-declarations)
  foreach(gpu gfx942 gfx1100)
    add_test(NAME drop_in.hosts.${gpu}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hosts.sh ${HIPIMAGE_COMMAND} ${HIPIMAGE_${stack}_HIP_MAJOR}
                     ${HIPIMAGE_LIB_DIR} $<TARGET_FILE:renderer_host> $<TARGET_FILE:run_time_kernels> ${gpu})
  endforeach()

  # The sample on HIP's own textures, to compare its picture with the drop-in's.
  hipimage_add_hip_program(stock_textures_on_hip STOCK STACK ${stack} GPUS gfx1100
    SOURCES ${PROJECT_SOURCE_DIR}/samples/stock_textures/main.hip
            ${PROJECT_SOURCE_DIR}/runtime/src/hip5_headers.cpp
    LIBRARIES sample_pictures)
  target_compile_definitions(stock_textures_on_hip PRIVATE
    HIPIMAGE_RUNTIME_HIP_MAJOR=${HIPIMAGE_${stack}_HIP_MAJOR})
  add_test(NAME drop_in.sample.on_hip
           COMMAND ${HIPIMAGE_COMMAND} run --sim gfx1100 -- $<TARGET_FILE:stock_textures_on_hip> hip.png)
  set_tests_properties(drop_in.sample.on_hip PROPERTIES FIXTURES_SETUP stock_picture)
  add_test(NAME drop_in.sample.gfx942
           COMMAND ${HIPIMAGE_COMMAND} run --sim gfx942 -- $<TARGET_FILE:stock_textures> ours.png hip.png)
  set_tests_properties(drop_in.sample.gfx942 PROPERTIES FIXTURES_REQUIRED stock_picture)
else()
  foreach(test beside_hip command hosts sample)
    hipimage_add_skipped_test(drop_in.${test} "gfx942 and gfx1100 need ROCm 6.3 or later")
  endforeach()
endif()
