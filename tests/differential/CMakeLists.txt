# Runs the same seeded operations on lavapipe, once, and then through hipimage on each GPU.

add_library(differential_cases STATIC agreement.cpp cases.cpp queries.cpp)
target_link_libraries(differential_cases PUBLIC hipimage_surface test_support)

add_executable(lavapipe_side lavapipe_side.cpp vulkan_terms.cpp)
target_compile_definitions(lavapipe_side PRIVATE
  GLSLANG="${HIPIMAGE_GLSLANG}" SHADER="${CMAKE_CURRENT_SOURCE_DIR}/operations.comp")
target_link_libraries(lavapipe_side PRIVATE differential_cases sample_simulation sample_vulkan)

set(outcomes ${CMAKE_CURRENT_BINARY_DIR}/lavapipe_outcomes)
set(HIPIMAGE_LAVAPIPE_OUTCOMES ${outcomes} PARENT_SCOPE)  # the build for NVIDIA records them too
add_test(NAME differential.lavapipe COMMAND lavapipe_side ${outcomes})
set_tests_properties(differential.lavapipe PROPERTIES
  FIXTURES_SETUP lavapipe_outcomes SKIP_RETURN_CODE 77 COST 1000)

foreach(stack IN LISTS HIPIMAGE_STACKS)
  hipimage_test_gpus(${stack} gpus TEXTURE_UNIT)
  if(NOT gpus)
    continue()
  endif()
  hipimage_add_hip_program(hipimage_side_${stack} STACK ${stack} SOURCES hipimage_side.cpp
                           LIBRARIES differential_cases)
  foreach(wave IN ITEMS 32 64)
    set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/wave${wave}.co)
    set(options --cuda-device-only)
    if(wave EQUAL 64)
      list(APPEND options ${HIPIMAGE_WAVE64})
    endif()
    hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS ${gpus} OPTIONS ${options})
    target_sources(hipimage_side_${stack} PRIVATE ${code})
  endforeach()
  hipimage_test_gpus(${stack} gpus)
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/three_channels.co)
  hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS ${gpus}
                       OPTIONS --cuda-device-only -DLAYOUT=Plain -DONLY_THREE_CHANNELS)
  target_sources(hipimage_side_${stack} PRIVATE ${code})
endforeach()

hipimage_add_gpu_test(differential.three_channels
  COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@ -- $<TARGET_FILE:hipimage_side_@STACK@>
          ${CMAKE_CURRENT_BINARY_DIR}/@STACK@/three_channels.co ${outcomes} three-channels)
list(TRANSFORM HIPIMAGE_SIMULATED_GPUS PREPEND differential.three_channels. OUTPUT_VARIABLE tests)
set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED lavapipe_outcomes)

foreach(wave IN ITEMS 32 64)
  hipimage_add_gpu_test(differential.wave${wave} TEXTURE_UNIT
    COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@ -- $<TARGET_FILE:hipimage_side_@STACK@>
            ${CMAKE_CURRENT_BINARY_DIR}/@STACK@/wave${wave}.co ${outcomes})
  list(TRANSFORM HIPIMAGE_SIMULATED_GPUS PREPEND differential.wave${wave}. OUTPUT_VARIABLE tests)
  list(FILTER tests EXCLUDE REGEX gfx942)
  set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED lavapipe_outcomes)
endforeach()

# The software sampler: natively where there is no texture unit, and on a Radeon by Layout::Plain.
function(add_software_test name gpu layout)
  hipimage_stack_for_gpu(${gpu} stack)
  if(NOT TARGET hipimage_side_${stack})
    hipimage_add_skipped_test(${name} "${gpu} needs ROCm 6.3 or later")
    return()
  endif()
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${stack}/${gpu}_${layout}.co)
  hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS ${gpu}
                       OPTIONS --cuda-device-only -DLAYOUT=${layout})
  target_sources(hipimage_side_${stack} PRIVATE ${code})
  add_test(NAME ${name} COMMAND ${HIPIMAGE_COMMAND} run --sim ${gpu} --
                                $<TARGET_FILE:hipimage_side_${stack}> ${code} ${outcomes} ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED lavapipe_outcomes SKIP_RETURN_CODE 77)
endfunction()

add_software_test(differential.software.gfx942 gfx942 Native)
add_software_test(differential.plain.gfx1201 gfx1201 Plain plain)
