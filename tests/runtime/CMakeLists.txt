set(HIPIMAGE_FOOTPRINTS ${PROJECT_SOURCE_DIR}/../shared/data/surface_footprints.csv CACHE FILEPATH
    "A table of addrlib's surface sizes to check ours against; the test is skipped without it")
set(HIPIMAGE_RADV_DESCRIPTORS ${PROJECT_SOURCE_DIR}/../shared/data/radv_descriptors.csv CACHE FILEPATH
    "A table of RADV's descriptors to check ours against; the test is skipped without it")
set(fixtures FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

add_executable(surface_tests code_object_test.cpp footprint_test.cpp radv_test.cpp surface_test.cpp)
target_compile_definitions(surface_tests PRIVATE ${fixtures})
target_link_libraries(surface_tests PRIVATE hipimage_surface test_support GTest::gtest_main)
add_test(NAME runtime.without_device COMMAND surface_tests --gtest_filter=-*AddrlibsTable:*RadvsTable)
add_test(NAME runtime.addrlib_table COMMAND surface_tests --gtest_filter=*AddrlibsTable)
set_tests_properties(runtime.addrlib_table PROPERTIES
  ENVIRONMENT HIPIMAGE_FOOTPRINTS=${HIPIMAGE_FOOTPRINTS} SKIP_REGULAR_EXPRESSION "SKIPPED")
add_test(NAME runtime.radv_table COMMAND surface_tests --gtest_filter=*RadvsTable)
set_tests_properties(runtime.radv_table PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED"
  ENVIRONMENT HIPIMAGE_RADV_DESCRIPTORS=${HIPIMAGE_RADV_DESCRIPTORS})

set(sources
  bindings_test.cpp
  devices_test.cpp
  image_test.cpp
  interop_test.cpp
  operations_test.cpp
  sampling_test.cpp
  software_test.cpp
  threads_test.cpp
  transfer_test.cpp)

foreach(stack IN LISTS HIPIMAGE_STACKS)
  hipimage_test_gpus(${stack} gpus)
  if(NOT gpus)
    continue()
  endif()
  set(target runtime_tests_${stack})
  hipimage_add_hip_program(${target} STACK ${stack} SOURCES ${sources}
    LIBRARIES hipimage_surface test_support GTest::gtest_main)
  target_compile_definitions(${target} PRIVATE ${fixtures})
  target_precompile_headers(${target} PRIVATE fixture.hpp)
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/kernels.co)
  hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS ${gpus} OPTIONS --cuda-device-only)
  target_sources(${target} PRIVATE ${code})
endforeach()

# Two of the GPU, for the tests of several devices.
hipimage_add_gpu_test(runtime TEXTURE_UNIT
  COMMAND ${CMAKE_COMMAND} -E env HIPIMAGE_TEST_KERNELS=${CMAKE_CURRENT_BINARY_DIR}/@STACK@/kernels.co
          ${HIPIMAGE_COMMAND} run --sim @GPU@,@GPU@ -- $<TARGET_FILE:runtime_tests_@STACK@>)

# HIP has no textures there to compare or exchange with.
hipimage_stack_for_gpu(gfx942 stack)
if(stack)
  add_test(NAME runtime.gfx942
    COMMAND ${CMAKE_COMMAND} -E env HIPIMAGE_TEST_KERNELS=${CMAKE_CURRENT_BINARY_DIR}/${stack}/kernels.co
            ${HIPIMAGE_COMMAND} run --sim gfx942,gfx942 -- $<TARGET_FILE:runtime_tests_${stack}>
            --gtest_filter=-Rocr.*:StockArray.*:Adoption.*:TextureObject.*)
else()
  hipimage_add_skipped_test(runtime.gfx942 "gfx942 needs ROCm 6.3 or later")
endif()

# The rest uses the newest stack, which `hipimage cc` also picks for GPUs that an older one knows.
list(GET HIPIMAGE_STACKS 0 stack)
hipimage_test_gpus(${stack} gpus TEXTURE_UNIT)
list(GET gpus -1 gpu)
set(on_newest ${CMAKE_COMMAND} -E env
    HIPIMAGE_TEST_KERNELS=${CMAKE_CURRENT_BINARY_DIR}/${stack}/kernels.co)

# The tests of texels again with Layout::Plain, and that beside the texture unit. The rest is for the
# kernels' compiler.
function(add_plain_test name gpu)
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/${name}.co)
  hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS ${gpu}
                       OPTIONS --cuda-device-only -DLAYOUT=Plain ${ARGN})
  target_sources(runtime_tests_${stack} PRIVATE ${code})
  set(suites Bindings Clear GenerateMips Multisampling Plain Resolve Sampling Software Srgb Transfer)
  list(JOIN suites ".*:" filter)
  add_test(NAME runtime.${name}.${gpu}
           COMMAND ${CMAKE_COMMAND} -E env HIPIMAGE_TEST_KERNELS=${code}
                   HIPIMAGE_TEST_NATIVE_KERNELS=${CMAKE_CURRENT_BINARY_DIR}/${stack}/kernels.co
                   ${HIPIMAGE_COMMAND} run --sim ${gpu} -- $<TARGET_FILE:runtime_tests_${stack}>
                   --gtest_filter=${filter}.*:-*AStructTakes*)
endfunction()

add_plain_test(plain ${gpu})
if(gfx942 IN_LIST HIPIMAGE_${stack}_GPUS)
  add_plain_test(plain_with_fast_math gfx942 -ffast-math)
endif()

if(gfx1030 IN_LIST HIPIMAGE_${stack}_GPUS AND NOT gfx1030 IN_LIST gpus)
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/gfx1030.co)
  hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS gfx1030 OPTIONS --cuda-device-only)
  target_sources(runtime_tests_${stack} PRIVATE ${code})
  add_test(NAME runtime.gfx1030.${stack}
           COMMAND ${on_newest} HIPIMAGE_TEST_KERNELS=${code} ${HIPIMAGE_COMMAND} run
                   --sim gfx1030,gfx1030 -- $<TARGET_FILE:runtime_tests_${stack}>)
endif()

# The same tests, with the runtime's sources built into the program under a sanitizer.
set(runtime_sources ${PROJECT_SOURCE_DIR}/runtime/src/drop_in/hips_own.cpp)
foreach(library IN ITEMS hipimage_code hipimage_surface hipimage_runtime_${stack})
  get_target_property(files ${library} SOURCES)
  list(FILTER files EXCLUDE REGEX "^src/(c|drop_in|external)/")
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/runtime/ REGEX "^src/")
  list(APPEND runtime_sources ${files})
endforeach()
set(embedding ${runtime_sources})
list(FILTER embedding INCLUDE REGEX embed_builtins)
set_source_files_properties(${embedding} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/runtime/${stack}/builtins.co)
set_source_files_properties(${runtime_sources} PROPERTIES UNITY_GROUP runtime)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP tests)
find_package(nlohmann_json 3 REQUIRED)

function(add_sanitized_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "FLAGS;SOURCES;ENVIRONMENT")
  set(target runtime_tests_${name})
  add_executable(${target} ${ARG_SOURCES} ${runtime_sources})
  target_include_directories(${target} PRIVATE ${HIPIMAGE_INCLUDE_DIR} ${PROJECT_SOURCE_DIR}/runtime/src ..)
  target_compile_definitions(${target} PRIVATE ${fixtures}
    HIPIMAGE_RUNTIME_HIP_MAJOR=${HIPIMAGE_${stack}_HIP_MAJOR})
  target_compile_options(${target} PRIVATE -O0 -g1 ${ARG_FLAGS})
  target_link_options(${target} PRIVATE ${ARG_FLAGS})
  target_link_libraries(${target} PRIVATE hipimage_hip_${stack} nlohmann_json::nlohmann_json
    z zstd GTest::gtest_main)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD ON
                                             UNITY_BUILD_MODE GROUP)
  add_dependencies(${target} runtime_tests_${stack})
  add_test(NAME runtime.${name} COMMAND ${on_newest} ${ARG_ENVIRONMENT} ${HIPIMAGE_COMMAND} run
                                        --sim ${gpu},${gpu} -- $<TARGET_FILE:${target}>)
endfunction()

# Linked statically, since the simulator is preloaded ahead of any shared sanitizer.
add_sanitized_test(address_and_undefined
  FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all -static-libasan -static-libubsan
  SOURCES ${sources} code_object_test.cpp surface_test.cpp
  ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/rocm_leaks.supp)
add_sanitized_test(thread FLAGS -fsanitize=thread -static-libtsan SOURCES threads_test.cpp
  ENVIRONMENT TSAN_OPTIONS=ignore_noninstrumented_modules=1:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/rocm_races.supp)
