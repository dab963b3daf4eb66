# Lavapipe and HIP cannot share a process, so each side has a program.
set(channel ${PROJECT_SOURCE_DIR}/runtime/src/external/channel.cpp)

add_executable(vulkan_producer producer.cpp)
target_link_libraries(vulkan_producer PRIVATE hipimage_vulkan sample_vulkan test_support)
hipimage_add_shader(vulkan_producer number_samples.comp)

add_executable(vulkan_sender_tests sender_test.cpp ${channel})
target_include_directories(vulkan_sender_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_link_libraries(vulkan_sender_tests PRIVATE hipimage_vulkan sample_vulkan test_support GTest::gmock_main)
add_test(NAME vulkan.sender COMMAND vulkan_sender_tests)

add_custom_target(vulkan_tests DEPENDS vulkan_sender_tests)
foreach(stack IN LISTS HIPIMAGE_STACKS)
  set(target vulkan_receiver_tests_${stack})
  hipimage_add_hip_program(${target} STACK ${stack} SOURCES external_memory_test.cpp receiver_test.cpp
                           LIBRARIES hipimage_surface sample_simulation test_support GTest::gmock_main)
  target_sources(${target} PRIVATE ${channel})
  target_compile_definitions(${target} PRIVATE PRODUCER="$<TARGET_FILE:vulkan_producer>")
  target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
  add_dependencies(${target} vulkan_producer)
  add_dependencies(vulkan_tests ${target})
endforeach()
hipimage_add_gpu_test(vulkan.receiver
  COMMAND ${HIPIMAGE_COMMAND} run --sim @GPU@,@GPU@ -- $<TARGET_FILE:vulkan_receiver_tests_@STACK@>)

foreach(gpu IN LISTS HIPIMAGE_SHORT_SAMPLE_GPUS)
  foreach(in_flight IN ITEMS 1 3)
    set(test vulkan.sample.${gpu}.${in_flight})
    if(gpu IN_LIST HIPIMAGE_SIMULATED_GPUS)
      add_test(NAME ${test} COMMAND ${HIPIMAGE_COMMAND} run --sim ${gpu} -- $<TARGET_FILE:temporal>
                                    --width 150 --height 85 --frames 18 --in-flight ${in_flight} -o ${test}.png)
    endif()
  endforeach()
endforeach()

if(HIPIMAGE_CUDA_FOUND)
  hipimage_add_hip_program(temporal_cuda STACK cuda GPUS ${HIPIMAGE_NVIDIA_TEST_GPUS}
                           SOURCES ${PROJECT_SOURCE_DIR}/samples/temporal/main.hip LIBRARIES sample_simulation)
  set_target_properties(temporal_cuda PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/samples)
  hipimage_add_nvidia_test(nvidia.temporal COMMAND temporal_cuda)
  hipimage_put_in_nvidia_folder(benchmarks temporal_cuda temporal_renderer)
endif()
