# Registers tests that run on the simulated GPUs.

find_package(GTest REQUIRED)

# HIP's headers refuse wave64 for the sake of their warp functions: 5.2's when they see gfx1030, and
# later ones unless they see a GPU before gfx10.
set(HIPIMAGE_WAVE64 -mwavefrontsize64 -U__gfx1030__ -D__GFX7__)

# hipimage_test_gpus(<stack> <out> [TEXTURE_UNIT])
# The simulated GPUs whose tests run on a stack. Here and below, TEXTURE_UNIT leaves out those that
# have none.
function(hipimage_test_gpus stack out)
  set(gpus "")
  foreach(gpu IN LISTS HIPIMAGE_SIMULATED_GPUS)
    hipimage_stack_for_gpu(${gpu} chosen)
    if(chosen STREQUAL stack)
      list(APPEND gpus ${gpu})
    endif()
  endforeach()
  if(TEXTURE_UNIT IN_LIST ARGN)
    hipimage_keep_texture_gpus(gpus)
  endif()
  set(${out} ${gpus} PARENT_SCOPE)
endfunction()

function(hipimage_add_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

# hipimage_add_gpu_test(<name> [TEXTURE_UNIT] COMMAND word...)
# Adds <name>.<gpu> for each simulated GPU. In COMMAND, @GPU@ and @STACK@ stand for the GPU and its
# stack. Exit status 77 is a skip, and so is a GPU that no stack can build for.
function(hipimage_add_gpu_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "TEXTURE_UNIT" "" "COMMAND")
  set(gpus ${HIPIMAGE_SIMULATED_GPUS})
  if(ARG_TEXTURE_UNIT)
    hipimage_keep_texture_gpus(gpus)
  endif()
  foreach(GPU IN LISTS gpus)
    hipimage_stack_for_gpu(${GPU} STACK)
    if(NOT STACK)
      hipimage_add_skipped_test(${name}.${GPU} "no ROCm here builds for ${GPU}")
      continue()
    endif()
    string(CONFIGURE "${ARG_COMMAND}" command @ONLY)
    add_test(NAME ${name}.${GPU} COMMAND ${command})
    set_tests_properties(${name}.${GPU} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
endfunction()

# hipimage_add_simulated_test(<name> SOURCES f... [STOCK] [OPTIONS o...] [LIBRARIES l...])
# Builds a GoogleTest program <name>_<stack> for each stack, and runs it on each simulated GPU.
function(hipimage_add_simulated_test name)
  foreach(stack IN LISTS HIPIMAGE_STACKS)
    hipimage_test_gpus(${stack} gpus)
    if(gpus)
      hipimage_add_hip_program(${name}_${stack} STACK ${stack} GPUS ${gpus} ${ARGN}
                               LIBRARIES GTest::gtest_main)
    endif()
  endforeach()
  hipimage_add_gpu_test(${name} COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@ --
                                        $<TARGET_FILE:${name}_@STACK@>)
endfunction()

# hipimage_add_nvidia_test(<name> COMMAND target word...)
# Runs a program of the stack `cuda` on this machine's NVIDIA GPU, or reports a skip.
function(hipimage_add_nvidia_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "COMMAND")
  list(POP_FRONT ARG_COMMAND target)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/nvidia/folder/with-gpu
                                $<TARGET_FILE:${target}> ${ARG_COMMAND})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK nvidia_gpu TIMEOUT 900)
endfunction()

# hipimage_put_in_nvidia_folder(<part> program-or-file...)
# A file must be among the sources of one of the programs, which makes it.
function(hipimage_put_in_nvidia_folder part)
  foreach(item IN LISTS ARGN)
    if(TARGET ${item})
      add_dependencies(nvidia_folder ${item})
      set(item $<TARGET_FILE:${item}>)
    endif()
    set_property(TARGET nvidia_folder APPEND PROPERTY CONTENTS ${part} ${item})
  endforeach()
endfunction()
