find_package(nlohmann_json 3 REQUIRED)

add_executable(simulator_unit_tests
  unit/descriptor_test.cpp
  unit/events_test.cpp ${PROJECT_SOURCE_DIR}/simulator/driver/events.cpp
  unit/instruction_test.cpp
  unit/layout_test.cpp
  unit/sampling_test.cpp
  unit/test_gpu.cpp)
target_compile_options(simulator_unit_tests PRIVATE -O0)
target_include_directories(simulator_unit_tests SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/simulator/include)
target_link_libraries(simulator_unit_tests PRIVATE hipimage_sim_gpu GTest::gmock GTest::gtest_main)
add_test(NAME simulator.unit COMMAND simulator_unit_tests --gtest_filter=-AddrlibTable.*)
add_test(NAME simulator.addrlib_table COMMAND simulator_unit_tests --gtest_filter=AddrlibTable.*)
set_tests_properties(simulator.addrlib_table PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED"
                     ENVIRONMENT HIPIMAGE_FOOTPRINTS=${HIPIMAGE_FOOTPRINTS})

add_test(NAME simulator.inert
         COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:hipimage_sim> -DREADELF=${CMAKE_READELF}
                 -DSTATS=${CMAKE_CURRENT_BINARY_DIR}/inert.json
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_inert.cmake)

add_test(NAME simulator.rocminfo COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rocminfo.sh ${HIPIMAGE_COMMAND})
set_tests_properties(simulator.rocminfo PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)

# Random programs, to be compiled for the host and for each GPU.
set(HIPIMAGE_TEST_PROGRAM_SEED 1 CACHE STRING "Seed of the simulator's generated test programs")
set(HIPIMAGE_TEST_PROGRAM_COUNT 12 CACHE STRING "Number of the simulator's generated test programs")
add_executable(generate_programs generate_programs.cpp)
target_compile_options(generate_programs PRIVATE -O0)
set(programs ${CMAKE_CURRENT_BINARY_DIR}/programs.inc)
add_custom_command(
  OUTPUT ${programs}
  COMMAND generate_programs ${programs} ${HIPIMAGE_TEST_PROGRAM_SEED} ${HIPIMAGE_TEST_PROGRAM_COUNT}
  DEPENDS generate_programs VERBATIM)

set(optimised_options "")
set(unoptimised_options -O0)
set(wave64_options -mwavefrontsize64)
set(preloading_options -O1 -mllvm -amdgpu-kernarg-preload-count=4)
set(arithmetic_builds optimised unoptimised wave64)
set(execution_builds optimised unoptimised wave64 preloading)
set(images_builds optimised wave64)
set(library_builds optimised)
set(arithmetic_inputs ${programs})

# Every stack runs the tests on every simulated GPU that it can build for.
set(tested_gpus "")
foreach(stack IN LISTS HIPIMAGE_STACKS)
  set(gpus "")
  foreach(gpu IN LISTS HIPIMAGE_SIMULATED_GPUS)
    if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
      list(APPEND gpus ${gpu})
    endif()
  endforeach()
  if(NOT gpus)
    continue()
  endif()
  list(APPEND tested_gpus ${gpus})
  set(radeons ${gpus})
  hipimage_keep_texture_gpus(radeons)

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${stack})
  set(code_objects "")
  foreach(file IN ITEMS arithmetic execution images library)
    set(options --cuda-device-only -ffp-contract=off -I${CMAKE_CURRENT_BINARY_DIR})
    if(NOT file STREQUAL "library")
      list(APPEND options -nogpuinc)
    endif()
    foreach(build IN LISTS ${file}_builds)
      set(targets ${gpus})
      if(file STREQUAL "images" OR build STREQUAL "wave64")
        set(targets ${radeons})
      elseif(build STREQUAL "preloading")
        list(FILTER targets INCLUDE REGEX gfx942)
      endif()
      if(NOT targets)
        continue()
      endif()
      set(code ${folder}/${file}.${build}.co)
      hipimage_compile_hip(${code} kernels/${file}.hip STOCK STACK ${stack} GPUS ${targets}
                           OPTIONS ${options} ${${build}_options} DEPENDS ${${file}_inputs})
      list(APPEND code_objects ${code})
    endforeach()
  endforeach()

  set(program simulator_device_tests_${stack})
  add_executable(${program} ${programs} ${code_objects}
    device/arithmetic_test.cpp
    device/execution_test.cpp
    device/fault_test.cpp
    device/gpu.cpp
    device/image_test.cpp
    device/runtime_test.cpp
    device/stock_texture_test.cpp)
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}
                                                ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${program} PRIVATE -O0 -ffp-contract=off)
  target_compile_definitions(${program} PRIVATE CODE_FOLDER="${folder}")
  target_link_libraries(${program} PRIVATE hipimage_hip_${stack} GTest::gtest
                                           nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

  set(run ${HIPIMAGE_COMMAND} run --sim)
  foreach(gpu IN LISTS gpus)
    add_test(NAME simulator.${stack}.${gpu}
             COMMAND ${run} ${gpu} --stats ${folder}/${gpu}.json -- $<TARGET_FILE:${program}>
                     --gtest_filter=-TwoDevices.*)
    set_tests_properties(simulator.${stack}.${gpu} PROPERTIES TIMEOUT 600)
  endforeach()
  list(GET gpus 0 oldest)
  list(GET gpus -1 newest)
  add_test(NAME simulator.${stack}.two_devices
           COMMAND ${run} ${newest},${oldest} -- $<TARGET_FILE:${program}> --gtest_filter=TwoDevices.*)
  add_test(NAME simulator.${stack}.without_avx2
           COMMAND ${run} ${newest} -- $<TARGET_FILE:${program}> --gtest_filter=*/optimised)
  set_tests_properties(simulator.${stack}.two_devices PROPERTIES TIMEOUT 600)
  set_tests_properties(simulator.${stack}.without_avx2 PROPERTIES TIMEOUT 600
                       ENVIRONMENT HIPIMAGE_SIM_AVX2=0)
endforeach()

foreach(gpu IN LISTS HIPIMAGE_SIMULATED_GPUS)
  if(NOT gpu IN_LIST tested_gpus)
    hipimage_add_skipped_test(simulator.${gpu} "${gpu} needs ROCm 6.3 or later")
  endif()
endforeach()
