hipimage_add_gpu_test(doctor COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/healthy.sh ${HIPIMAGE_COMMAND} @GPU@)

list(GET HIPIMAGE_STACKS 0 stack)
hipimage_simulated_gpus(${stack} gpus)
list(POP_BACK gpus gpu)
add_test(NAME doctor.machines COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/machines.sh ${HIPIMAGE_COMMAND} ${gpu})

hipimage_stack_for_gpu(gfx1100 stack)
if(stack AND gfx1201 IN_LIST HIPIMAGE_${stack}_GPUS)
  add_test(NAME doctor.defects COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/defects.sh ${HIPIMAGE_COMMAND})
else()
  hipimage_add_skipped_test(doctor.defects "no ROCm here builds for gfx1100 and gfx1201")
endif()
