# hipimage::vulkan, the renderer's side of shared frames. It uses no HIP.
include(Shaders)

add_library(hipimage_vulkan SHARED frame_sender.cpp gpu.cpp relay.cpp sample_copier.cpp
                                   ../src/external/channel.cpp)
foreach(kind IN ITEMS float: int:i uint:u)
  string(REGEX MATCH "(.*):(.*)" kind ${kind})
  set(scalar ${CMAKE_MATCH_1})
  set(prefix "${CMAKE_MATCH_2}")
  hipimage_add_shader(hipimage_vulkan copy_samples.comp NAME copy_${scalar}_1
                      DEFINES IMAGE=${prefix}texture2DArray VALUE=${prefix}vec4)
  hipimage_add_shader(hipimage_vulkan copy_samples.comp NAME copy_${scalar}_many
                      DEFINES IMAGE=${prefix}texture2DMSArray VALUE=${prefix}vec4)
endforeach()
target_include_directories(hipimage_vulkan PUBLIC ${HIPIMAGE_INCLUDE_DIR} PRIVATE ../src)
# Vulkan's structures are meant to be zero wherever they are not named.
target_compile_options(hipimage_vulkan PRIVATE -Wno-missing-field-initializers)
target_link_libraries(hipimage_vulkan PUBLIC Vulkan::Vulkan PRIVATE pthread)
target_link_options(hipimage_vulkan PRIVATE LINKER:--no-undefined)
hipimage_export_only(hipimage_vulkan ../exports.map)
hipimage_place_library(hipimage_vulkan .)
add_dependencies(hipimage_product hipimage_vulkan)
