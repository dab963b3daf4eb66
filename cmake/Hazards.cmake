# Asks a compiler whether it works around the known faults of the hardware. A version number cannot
# tell, since vendors carry the workarounds back into their branches.

# What a command prints, or nothing if it fails.
function(hipimage_ask out)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer RESULT_VARIABLE failed ERROR_QUIET
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(failed)
    set(answer "")
  endif()
  set(${out} "${answer}" PARENT_SCOPE)
endfunction()

# hipimage_unsafe_targets(<out> <clang> <llvm major> target...) keeps those for which it does not.
function(hipimage_unsafe_targets out clang llvm_major)
  set(probe ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tools/self_test/kernels/hazards.hip)
  set(gpus gfx1151 gfx1201)
  set(affected "^gfx(115[0-2]|11-generic)$" "^gfx(120.|12-generic)$")
  set(workarounds "image_sample.*s_waitcnt vmcnt.*image_sample" s_wait_alu)
  set(unsafe "")
  foreach(gpu names workaround IN ZIP_LISTS gpus affected workarounds)
    hipimage_ask(assembly ${clang} -x hip -O3 -nogpuinc -nogpulib --offload-arch=${gpu}
                 --cuda-device-only -S -o - ${probe})
    foreach(target IN LISTS ARGN)
      # LLVM leaves gfx11-generic without it. The plugin adds it, from LLVM 21 on.
      if(target MATCHES "${names}" AND (NOT assembly MATCHES "${workaround}" OR
                                        (target STREQUAL gfx11-generic AND llvm_major LESS 21)))
        list(APPEND unsafe ${target})
      endif()
    endforeach()
  endforeach()
  set(${out} "${unsafe}" PARENT_SCOPE)
endfunction()
