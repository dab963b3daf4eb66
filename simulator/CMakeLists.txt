# The simulated GPU. It is preloaded into programs of any ROCm version, so it links none of ROCm,
# and keeps its C++ library to itself.

list(GET HIPIMAGE_STACKS 0 newest_stack)
find_path(HIPIMAGE_DRM_INCLUDE_DIR libdrm/amdgpu.h REQUIRED)
find_package(Threads REQUIRED)

# The GPU itself, which the tests also link.
add_library(hipimage_sim_gpu STATIC
  common/fault.cpp
  common/gpu_model.cpp
  common/lanes.cpp
  common/text.cpp
  core/address_space.cpp
  core/device.cpp
  core/dispatch.cpp
  core/kernel.cpp
  core/kernel_name.cpp
  core/launch_plan.cpp
  core/source_lines.cpp
  core/thread_pool.cpp
  core/work_group.cpp
  isa/buffer_memory.cpp
  isa/control.cpp
  isa/cross_lane.cpp
  isa/decoder.cpp
  isa/disassembler.cpp
  isa/flat_memory.cpp
  isa/image_access.cpp
  isa/image_operands.cpp
  isa/image_sampling.cpp
  isa/scalar_alu.cpp
  isa/scalar_memory.cpp
  isa/shared_memory.cpp
  isa/syntax.cpp
  isa/texel_registers.cpp
  isa/transfer.cpp
  isa/vector_alu.cpp
  isa/vector_compare.cpp
  isa/vector_convert.cpp
  isa/vector_float.cpp
  isa/vector_functions.cpp
  isa/vector_integer.cpp
  isa/vector_modifiers.cpp
  isa/vector_operations.cpp
  isa/vector_step.cpp
  texture/buffer_descriptor.cpp
  texture/compression.cpp
  texture/filter.cpp
  texture/footprint.cpp
  texture/format.cpp
  texture/image.cpp
  texture/image_cache.cpp
  texture/level_of_detail.cpp
  texture/sampler.cpp
  texture/surface_layout.cpp
  texture/texel_access.cpp)
target_include_directories(hipimage_sim_gpu PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hipimage_sim_gpu PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
# A product and a sum must round twice, as the instructions do. The rest lets lane loops vectorise.
target_compile_options(hipimage_sim_gpu PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math)

add_library(hipimage_sim SHARED
  driver/allocator.cpp
  driver/dma_buf.cpp
  driver/driver.cpp
  driver/events.cpp
  driver/interpose_runtime.cpp
  driver/interpose_system.cpp
  driver/queue.cpp
  driver/settings.cpp
  driver/stats_file.cpp
  driver/topology.cpp)
# Debian's kfd_ioctl.h includes a kernel header that Debian ships only as part of libdrm.
file(CONFIGURE OUTPUT include/drm/drm.h CONTENT "#include <libdrm/drm.h>\n")
target_include_directories(hipimage_sim SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include
                           ${HIPIMAGE_${newest_stack}_HSA_INCLUDE_DIR} ${HIPIMAGE_DRM_INCLUDE_DIR})
target_link_libraries(hipimage_sim PRIVATE hipimage_sim_gpu)
target_link_options(hipimage_sim PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,defs)
hipimage_export_only(hipimage_sim exports.map)
hipimage_place_library(hipimage_sim .)
add_dependencies(hipimage_product hipimage_sim)
