add_test(NAME install.exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh ${HIPIMAGE_LIB_DIR})

list(GET HIPIMAGE_STACKS 0 stack)
set(parts "")
foreach(key IN ITEMS RUNTIME COMGR ROCR INCLUDE_DIR HSA_INCLUDE_DIR BITCODE_DIR LLVM_BIN)
  list(APPEND parts ${HIPIMAGE_${stack}_${key}})
endforeach()
add_test(NAME install.probe COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/probe.sh ${parts})

# Debian's ROCm is used through its hipcc, and the newer one through CMake's HIP language.
foreach(gpu IN ITEMS gfx1030 gfx1201)
  hipimage_stack_for_gpu(${gpu} stack)
  if(NOT stack)
    hipimage_add_skipped_test(install.tarball.${gpu} "no ROCm here builds for ${gpu}")
    continue()
  endif()
  set(hipcc "")
  if(gpu STREQUAL gfx1030)
    set(hipcc ${HIPIMAGE_${stack}_HIPCC})
  endif()
  add_test(NAME install.tarball.${gpu}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tarball.sh ${PROJECT_BINARY_DIR} ${gpu}
                   ${HIPIMAGE_${stack}_HIP_MAJOR} ${hipcc})
  # Each installation writes the same manifest.
  set_tests_properties(install.tarball.${gpu} PROPERTIES RESOURCE_LOCK cpack)
endforeach()

if(TARGET hipimage_runtime_cuda)
  list(GET HIPIMAGE_NVIDIA_TEST_GPUS 0 gpu)
  add_test(NAME install.nvidia COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/nvidia.sh ${PROJECT_BINARY_DIR}
                                       ${gpu} ${HIPIMAGE_cuda_CLANG})
else()
  hipimage_add_skipped_test(install.nvidia "needs CUDA")
endif()
