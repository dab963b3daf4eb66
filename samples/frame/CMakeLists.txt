# A Vulkan device and a scene to draw with it, for the samples and for the doctor.
add_library(sample_vulkan STATIC rasteriser.cpp scene.cpp ../support/vulkan_device.cpp)
target_include_directories(sample_vulkan PUBLIC . ../support)
# Vulkan's structures are meant to be zero wherever they are not named.
target_compile_options(sample_vulkan PUBLIC -Wno-missing-field-initializers)
target_link_libraries(sample_vulkan PUBLIC Vulkan::Vulkan)
hipimage_add_shader(sample_vulkan scene.frag)
hipimage_add_shader(sample_vulkan scene.vert)
