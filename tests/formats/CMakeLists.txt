# Compressed and three-channel formats, conversion and cubic filtering, through <<<>>>.
set(sources blocks_test.cpp convert_test.cpp cubic_test.cpp kernels.hip)
set(options OPTIONS -Xarch_host -O0 LIBRARIES test_support)

hipimage_add_simulated_test(formats SOURCES ${sources} ${options})

if(HIPIMAGE_CUDA_FOUND)
  hipimage_add_hip_program(format_tests STACK cuda GPUS ${HIPIMAGE_NVIDIA_TEST_GPUS} SOURCES ${sources}
                           ${options} GTest::gtest_main)
  hipimage_add_nvidia_test(nvidia.formats COMMAND format_tests)
  hipimage_put_in_nvidia_folder(tests format_tests)
endif()
