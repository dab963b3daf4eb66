if(NOT TARGET hiprtc_compile_${stack})
  hipimage_add_skipped_test(benchmarks.compile_time "needs the compiler tests' hiprtc program")
  return()
endif()

set(llvm_bin ${HIPIMAGE_${stack}_LLVM_BIN})
hipimage_test_gpus(${stack} gpus)
list(GET gpus -1 gpu)
list(JOIN HIPIMAGE_${stack}_COMPILE_FLAGS " " flags)

hipimage_add_benchmark(compile_time SOURCES compile_time.cpp sources.cpp
                       TEST_OPTIONS "--benchmark_filter=/4/")
add_dependencies(compile_time hiprtc_compile_${stack})
target_compile_options(compile_time PRIVATE -O0)
target_compile_definitions(compile_time PRIVATE
  CLANG="${HIPIMAGE_${stack}_CLANG}" CLANG_FLAGS="${flags}" OPT="${llvm_bin}/opt" GPU="${gpu}"
  INCLUDE_FOLDER="${HIPIMAGE_INCLUDE_DIR}" COMMAND="${HIPIMAGE_COMMAND}"
  PLUGIN="$<TARGET_FILE:hipimage_plugin_llvm${HIPIMAGE_${stack}_LLVM_MAJOR}>"
  HIPRTC_COMPILE="$<TARGET_FILE:hiprtc_compile_${stack}>")
