if(NOT gfx942 IN_LIST HIPIMAGE_${stack}_GPUS)
  hipimage_add_skipped_test(benchmarks.software_programs "no ROCm here builds for gfx942")
  return()
endif()

set(code ${CMAKE_CURRENT_BINARY_DIR}/kernels.co)
hipimage_compile_hip(${code} kernels.hip STACK ${stack} GPUS gfx942
                     OPTIONS --cuda-device-only ${HIPIMAGE_DROP_IN})
hipimage_add_benchmark(software_programs SOURCES scene.cpp software_programs.cpp ${code}
                       TEST_OPTIONS --benchmark_filter=Textures)
target_compile_definitions(software_programs PRIVATE CODE_FILE="${code}" COMMAND="${HIPIMAGE_COMMAND}"
                           SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/kernels.hip")
