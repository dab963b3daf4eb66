list(GET HIPIMAGE_STACKS 0 stack)
list(GET HIPIMAGE_${stack}_GPUS 0 -1 gpus)
add_test(NAME command.usage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/usage.sh ${HIPIMAGE_COMMAND} ${gpus})
add_test(NAME command.arguments
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/arguments.sh ${HIPIMAGE_COMMAND} ${gpus})

list(GET HIPIMAGE_${stack}_COMPILERS -1 compiler)
set(llvm_bin ${HIPIMAGE_${compiler}_LLVM_BIN})
if(gfx1151 IN_LIST HIPIMAGE_${stack}_GPUS AND gfx1201 IN_LIST HIPIMAGE_${stack}_GPUS
   AND NOT HIPIMAGE_${compiler}_UNSAFE_TARGETS)
  add_test(NAME command.safe_code
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/safe_code.sh ${HIPIMAGE_COMMAND} ${llvm_bin}
                   ${PROJECT_BINARY_DIR}/runtime/${stack}/builtins.co.gfx1201)
else()
  hipimage_add_skipped_test(command.safe_code "needs gfx1151, gfx1201 and a clang that is safe on them")
endif()

set(families gfx10-3-generic gfx11-generic gfx12-generic)
set(members gfx1030 gfx1151 gfx1201)
foreach(family gpu IN ZIP_LISTS families members)
  if(family IN_LIST HIPIMAGE_${compiler}_TARGETS AND gpu IN_LIST HIPIMAGE_${stack}_GPUS)
    add_test(NAME command.targets.${family}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/targets.sh ${HIPIMAGE_COMMAND} ${llvm_bin} ${family} ${gpu})
  else()
    hipimage_add_skipped_test(command.targets.${family} "no ROCm here builds for it and for ${gpu}")
  endif()
endforeach()

# The GPUs of the README's example: one for each way of building, and one without a texture unit.
foreach(gpu IN ITEMS gfx942 gfx1030 gfx1201)
  hipimage_stack_for_gpu(${gpu} stack)
  if(stack)
    add_test(NAME command.example.${gpu}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example.sh ${HIPIMAGE_COMMAND} ${gpu}
                     ${HIPIMAGE_${stack}_HIP_VERSION} ${HIPIMAGE_${stack}_HIPCC})
  else()
    hipimage_add_skipped_test(command.example.${gpu} "no ROCm here builds for ${gpu}")
  endif()
endforeach()
