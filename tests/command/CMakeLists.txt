list(GET HIPIMAGE_STACKS 0 stack)
list(GET HIPIMAGE_${stack}_GPUS 0 -1 gpus)
add_test(NAME command.usage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/usage.sh ${HIPIMAGE_COMMAND} ${gpus})

# The GPUs of the README's example: one for each way of building.
foreach(gpu IN ITEMS gfx1030 gfx1201)
  hipimage_stack_for_gpu(${gpu} stack)
  if(stack)
    add_test(NAME command.example.${gpu}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example.sh ${HIPIMAGE_COMMAND} ${gpu}
                     ${HIPIMAGE_${stack}_HIP_MAJOR} ${HIPIMAGE_${stack}_HIPCC})
  else()
    hipimage_add_skipped_test(command.example.${gpu} "no ROCm here builds for ${gpu}")
  endif()
endforeach()
