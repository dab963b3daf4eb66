# The part of `hipimage doctor` that uses the GPU: a program for each stack, and its kernels' sources.

foreach(file IN ITEMS binding.hip filtering.hip hazards.hip in_place.hip merging.hip program.hip round_trip.hip
                      store_rounding.hip)
  configure_file(kernels/${file} ${HIPIMAGE_LIB_DIR}/self_test/${file} COPYONLY)
endforeach()

foreach(stack IN LISTS HIPIMAGE_STACKS ITEMS cuda)
  if(NOT TARGET hipimage_runtime_${stack})
    continue()
  endif()
  set(target hipimage_self_test_${stack})
  add_executable(${target}
    binding.cpp
    check.cpp
    filtering.cpp
    guard_bands.cpp
    in_place.cpp
    main.cpp
    merging.cpp
    round_trip.cpp
    store_rounding.cpp
    texels.cpp
    ${PROJECT_SOURCE_DIR}/samples/support/programs.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/samples/support)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE hipimage_runtime_${stack} hipimage_surface)
  if(stack STREQUAL cuda)
    target_sources(${target} PRIVATE compile_cuda.cpp ../child.cpp)
    target_include_directories(${target} PRIVATE ..)
  else()
    target_sources(${target} PRIVATE compile_hiprtc.cpp descriptors.cpp)
    _hipimage_verbatim_link_flags(rocr ${HIPIMAGE_${stack}_ROCR})
    target_link_libraries(${target} PRIVATE ${rocr})
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME self_test RUNTIME_OUTPUT_DIRECTORY ${HIPIMAGE_LIB_DIR}/${stack}
    BUILD_RPATH $ORIGIN/rocm/lib
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  add_dependencies(hipimage_product ${target})
endforeach()

if(TARGET hipimage_vulkan)
  add_executable(hipimage_vulkan_probe vulkan_probe.cpp)
  target_link_libraries(hipimage_vulkan_probe PRIVATE hipimage_vulkan sample_vulkan)
  set_target_properties(hipimage_vulkan_probe PROPERTIES
    OUTPUT_NAME vulkan_probe RUNTIME_OUTPUT_DIRECTORY ${HIPIMAGE_LIB_DIR}/self_test)
  add_dependencies(hipimage_product hipimage_vulkan_probe)
endif()
