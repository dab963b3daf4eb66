find_package(nlohmann_json 3 REQUIRED)

# Reads code objects and their binding tables. It needs no HIP, so the command shares it.
add_library(hipimage_code STATIC
  src/code/binding_table.cpp
  src/code/code_file.cpp
  src/code/code_object.cpp
  src/code/compressed_bundle.cpp
  src/code/cuda_code.cpp
  src/code/elf_file.cpp
  src/code/loadable.cpp
  src/code/metadata.cpp
  src/code/names.cpp
  src/code/source_name.cpp
  src/code/target.cpp)
target_include_directories(hipimage_code PUBLIC include src)
# By name, or CMake warns that conda-forge's folder holds the same libraries.
target_link_libraries(hipimage_code PRIVATE nlohmann_json::nlohmann_json z zstd)

# Lays images out and encodes their descriptors. It needs no HIP, so it is tested without a device.
add_library(hipimage_surface STATIC
  src/surface/descriptor.cpp
  src/surface/footprint.cpp
  src/surface/handle.cpp
  src/surface/overlap.cpp
  src/surface/radv_export.cpp
  src/surface/software.cpp
  src/surface/surface.cpp
  src/surface/texture_unit.cpp
  src/surface/views.cpp)
target_link_libraries(hipimage_surface PUBLIC hipimage_code)

set(sources
  src/argument_block.cpp
  src/bindings.cpp
  src/c/images.cpp
  src/c/modules.cpp
  src/c/queries.cpp
  src/capabilities.cpp
  src/decoding.cpp
  src/device.cpp
  src/error.cpp
  src/external/channel.cpp
  src/external/external_memory.cpp
  src/external/frame_receiver.cpp
  src/frozen_layouts.cpp
  src/image.cpp
  src/image_memory.cpp
  src/image_view.cpp
  src/kernels/launch.cpp
  src/memory.cpp
  src/module.cpp
  src/operations.cpp
  src/staging.cpp
  src/tickets.cpp
  src/transfer.cpp)

math(EXPR number "10000 * ${PROJECT_VERSION_MAJOR} + 100 * ${PROJECT_VERSION_MINOR} + ${PROJECT_VERSION_PATCH}")
set_source_files_properties(src/c/queries.cpp PROPERTIES COMPILE_DEFINITIONS HIPIMAGE_VERSION_NUMBER=${number})

set(drop_in_sources
  src/drop_in/array_functions.cpp
  src/drop_in/arrays.cpp
  src/drop_in/block_views.cpp
  src/drop_in/copy.cpp
  src/drop_in/copy_descriptions.cpp
  src/drop_in/copy_functions.cpp
  src/drop_in/devices.cpp
  src/drop_in/driver_textures.cpp
  src/drop_in/formats.cpp
  src/drop_in/graphs.cpp
  src/drop_in/hips_own.cpp
  src/drop_in/launches.cpp
  src/drop_in/lookup.cpp
  src/drop_in/null_streams.cpp
  src/drop_in/objects.cpp
  src/drop_in/reference_functions.cpp
  src/drop_in/references.cpp
  src/drop_in/sizes.cpp
  src/drop_in/status.cpp
  src/drop_in/surfaces.cpp
  src/drop_in/texture_words.cpp
  src/drop_in/textures.cpp)

set(stacks ${HIPIMAGE_STACKS})
if(HIPIMAGE_CUDA_FOUND)
  list(APPEND stacks cuda)
endif()

foreach(stack IN LISTS stacks)
  set(gpus ${HIPIMAGE_${stack}_GPUS})
  set(vendor_sources src/external/vendor_hip.cpp src/hip5_headers.cpp src/interop.cpp ${drop_in_sources})
  _hipimage_verbatim_link_flags(rocr ${HIPIMAGE_${stack}_ROCR})
  if(stack STREQUAL cuda)
    set(gpus ${HIPIMAGE_NVIDIA_GPUS})
    set(vendor_sources src/external/vendor_cuda.cpp src/interop_cuda.cpp)
    set(rocr "")
  endif()
  set(builtins ${CMAKE_CURRENT_BINARY_DIR}/${stack}/builtins.co)
  hipimage_compile_hip(${builtins} src/kernels/builtins.hip
    STACK ${stack} GPUS ${gpus}
    OPTIONS --cuda-device-only -I${CMAKE_CURRENT_SOURCE_DIR}/src)
  # A copy for each stack, since a source file's dependencies cannot differ by target.
  set(embed ${CMAKE_CURRENT_BINARY_DIR}/${stack}/embed_builtins.cpp)
  configure_file(src/kernels/embed_builtins.cpp.in ${embed} @ONLY)
  set_source_files_properties(${embed} PROPERTIES OBJECT_DEPENDS ${builtins})

  set(target hipimage_runtime_${stack})
  add_library(${target} SHARED ${sources} ${vendor_sources} ${embed})
  target_compile_definitions(${target} PRIVATE
    HIPIMAGE_RUNTIME_HIP_MAJOR=${HIPIMAGE_${stack}_HIP_MAJOR})
  target_include_directories(${target} PUBLIC include)
  target_link_libraries(${target} PUBLIC hipimage_hip_${stack} PRIVATE hipimage_surface ${rocr} ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--no-undefined)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME hipimage BUILD_RPATH $ORIGIN/rocm/lib)
  hipimage_export_only(${target} exports.map)
  hipimage_place_library(${target} ${stack})
  add_dependencies(hipimage_product ${target})
endforeach()

find_package(Vulkan 1.2 QUIET GLOBAL)
find_program(HIPIMAGE_GLSLANG glslangValidator)
if(Vulkan_FOUND AND HIPIMAGE_GLSLANG)
  add_subdirectory(vulkan)
else()
  message(STATUS "Leaving out hipimage::vulkan, which needs libvulkan-dev and glslang-tools.")
endif()
