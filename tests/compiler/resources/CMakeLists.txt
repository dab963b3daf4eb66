# Counters, pointer classes, OpenCL C and generated kernels, run on the simulator.

foreach(stack IN LISTS HIPIMAGE_STACKS)
  hipimage_test_gpus(${stack} gpus TEXTURE_UNIT)
  if(NOT gpus)
    continue()
  endif()
  set(target compiler_resources_${stack})
  add_executable(${target} buffers_test.cpp counters_test.cpp generated_test.cpp handle_program.cpp
                           opencl_test.cpp)
  target_compile_definitions(${target} PRIVATE COMMAND="${HIPIMAGE_COMMAND}"
      HIP_MAJOR="${HIPIMAGE_${stack}_HIP_MAJOR}" SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
      LLVM_MAJOR=${HIPIMAGE_${stack}_LLVM_MAJOR})
  if(TARGET comgr_compile_${stack})
    target_compile_definitions(${target} PRIVATE
                               COMGR_COMPILE="$<TARGET_FILE:comgr_compile_${stack}>")
  endif()
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_precompile_headers(${target} PRIVATE builds.hpp)
  target_link_libraries(${target} PRIVATE hipimage_runtime_${stack} GTest::gtest_main)
endforeach()

hipimage_add_gpu_test(compiler.resources TEXTURE_UNIT
  COMMAND ${CMAKE_COMMAND} -E env TEST_GPU=@GPU@
          ${HIPIMAGE_COMMAND} run --sim @GPU@ --stats resources.@GPU@.json --
          $<TARGET_FILE:compiler_resources_@STACK@>)
