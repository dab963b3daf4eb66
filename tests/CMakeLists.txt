if(NOT HIPIMAGE_BUILD_SAMPLES)
  message(FATAL_ERROR "The tests use the samples: turn HIPIMAGE_BUILD_SAMPLES on, or the tests off.")
endif()

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
# Tests spend longer being optimised than running.
target_compile_options(test_support INTERFACE -Og)

add_subdirectory(c)
add_subdirectory(command)
add_subdirectory(compiler)
add_subdirectory(differential)
add_subdirectory(docs)
add_subdirectory(doctor)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(nvidia)
add_subdirectory(drop_in)  # these two add to the folder of nvidia
add_subdirectory(formats)
add_subdirectory(runtime)
add_subdirectory(samples)
add_subdirectory(simulator)
add_subdirectory(vulkan)
