find_package(PNG REQUIRED)

add_executable(picture_test picture_test.cpp)
target_link_libraries(picture_test PRIVATE
  sample_pictures test_support OpenEXR::OpenEXR PNG::PNG GTest::gtest_main)
add_test(NAME samples.pictures COMMAND picture_test)

add_executable(resolve_test resolve_test.cpp)
target_link_libraries(resolve_test PRIVATE resolve_kernels GTest::gtest_main)
hipimage_add_gpu_test(samples.resolve TEXTURE_UNIT
  COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@ -- $<TARGET_FILE:resolve_test>)

hipimage_add_gpu_test(samples.demo TEXTURE_UNIT
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/demo.sh ${HIPIMAGE_COMMAND} $<TARGET_FILE:resolve> @GPU@)

foreach(gpu IN LISTS HIPIMAGE_SHORT_SAMPLE_GPUS)
  if(gpu IN_LIST HIPIMAGE_SIMULATED_GPUS)
    add_test(NAME samples.short.${gpu} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/short.sh ${HIPIMAGE_COMMAND}
                                               $<TARGET_FILE_DIR:warp> ${gpu})
  endif()
endforeach()
