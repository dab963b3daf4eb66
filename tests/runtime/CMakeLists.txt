set(HIPIMAGE_FOOTPRINTS ${PROJECT_SOURCE_DIR}/../shared/data/surface_footprints.csv CACHE FILEPATH
    "A table of addrlib's surface sizes to check ours against; the test is skipped without it")
set(fixtures FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

add_executable(surface_tests code_object_test.cpp footprint_test.cpp surface_test.cpp)
target_compile_definitions(surface_tests PRIVATE ${fixtures})
target_link_libraries(surface_tests PRIVATE hipimage_surface test_support GTest::gtest_main)
add_test(NAME runtime.without_device COMMAND surface_tests --gtest_filter=-*AddrlibsTable)
add_test(NAME runtime.addrlib_table COMMAND surface_tests --gtest_filter=*AddrlibsTable)
set_tests_properties(runtime.addrlib_table PROPERTIES
  ENVIRONMENT HIPIMAGE_FOOTPRINTS=${HIPIMAGE_FOOTPRINTS} SKIP_REGULAR_EXPRESSION "SKIPPED")

set(sources
  bindings_test.cpp
  devices_test.cpp
  image_test.cpp
  interop_test.cpp
  operations_test.cpp
  rocr_test.cpp
  sampling_test.cpp
  transfer_test.cpp)

foreach(stack IN LISTS HIPIMAGE_STACKS)
  hipimage_test_gpus(${stack} gpus)
  if(NOT gpus)
    continue()
  endif()
  set(target runtime_tests_${stack})
  hipimage_add_hip_program(${target} STACK ${stack} SOURCES ${sources}
    LIBRARIES hipimage_surface test_support GTest::gtest_main
              ${HIPIMAGE_${stack}_LIBRARY_DIR}/libhsa-runtime64.so)
  target_compile_definitions(${target} PRIVATE ${fixtures})
  target_precompile_headers(${target} PRIVATE fixture.hpp)
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/kernels.co)
  hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS ${gpus} OPTIONS --cuda-device-only)
  target_sources(${target} PRIVATE ${code})
endforeach()

# Two of the GPU, for the tests of several devices.
hipimage_add_gpu_test(runtime
  COMMAND ${CMAKE_COMMAND} -E env HIPIMAGE_TEST_KERNELS=${CMAKE_CURRENT_BINARY_DIR}/@STACK@/kernels.co
          ${HIPIMAGE_COMMAND} run --sim @GPU@,@GPU@ -- $<TARGET_FILE:runtime_tests_@STACK@>)
