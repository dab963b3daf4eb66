# Lists of GPUs for the samples, tests and benchmarks: those simulated, and those installed.

set(rows ${PROJECT_SOURCE_DIR}/simulator/gpus.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rows})
file(STRINGS ${rows} HIPIMAGE_SIMULATED_GPUS REGEX "^HIPIMAGE_SIMULATED_GPU")
list(TRANSFORM HIPIMAGE_SIMULATED_GPUS REPLACE ".*\\((gfx[0-9a-f]+),.*" "\\1")
unset(rows)

# The simulated GPUs that a stack can build for, oldest first.
function(hipimage_simulated_gpus stack out)
  set(gpus "")
  foreach(gpu IN LISTS HIPIMAGE_SIMULATED_GPUS)
    if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
      list(APPEND gpus ${gpu})
    endif()
  endforeach()
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# The stack that builds for and runs on a GPU: the oldest that knows it, so that each is exercised.
# The newest stack keeps at least the newest simulated GPU. Empty if none knows it.
function(hipimage_stack_for_gpu gpu out)
  set(${out} "" PARENT_SCOPE)
  foreach(stack IN LISTS HIPIMAGE_STACKS)
    if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
      set(${out} ${stack} PARENT_SCOPE)
    endif()
  endforeach()
  list(GET HIPIMAGE_STACKS 0 newest)
  hipimage_simulated_gpus(${newest} simulated)
  if(simulated MATCHES "${gpu}$")
    set(${out} ${newest} PARENT_SCOPE)
  endif()
endfunction()

# Leaves in a list the GPUs that have a texture unit: Radeon, and not Instinct.
function(hipimage_keep_texture_gpus variable)
  list(FILTER ${variable} EXCLUDE REGEX "^gfx(9|125)")
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# This machine's GPUs, by the kernel driver's list, that a stack can build for.
function(hipimage_installed_gpus stack out)
  set(gpus "")
  file(GLOB nodes /sys/devices/virtual/kfd/kfd/topology/nodes/*/properties)
  foreach(node IN LISTS nodes)
    execute_process(COMMAND cat ${node} OUTPUT_VARIABLE properties ERROR_QUIET)
    if(properties MATCHES "gfx_target_version ([0-9]+)0([0-9])([0-9][0-9])\n")
      set(gpu gfx${CMAKE_MATCH_1}${CMAKE_MATCH_2})
      string(SUBSTRING 0123456789abcdef ${CMAKE_MATCH_3} 1 stepping)
      string(APPEND gpu ${stepping})
      if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
        list(APPEND gpus ${gpu})
      endif()
    endif()
  endforeach()
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()
