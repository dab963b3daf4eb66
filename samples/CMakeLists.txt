find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
block()
  # Debian's Imath reports its Python module as missing, which looks like an error and is none.
  set(CMAKE_MESSAGE_LOG_LEVEL NOTICE)
  find_package(OpenEXR REQUIRED GLOBAL)
endblock()
find_package(PNG REQUIRED)
if(NOT TARGET hipimage_vulkan)
  message(FATAL_ERROR "The samples need libvulkan-dev and glslang-tools.")
endif()

# Samples and benchmarks use the newest stack, and are built for the GPUs that they could run on.
list(GET HIPIMAGE_STACKS 0 stack)
hipimage_installed_gpus(${stack} installed)
hipimage_simulated_gpus(${stack} simulated)
set(gpus ${installed} ${simulated})
list(POP_BACK simulated newest_simulated)
list(REMOVE_DUPLICATES gpus)
set(HIPIMAGE_SAMPLE_STACK ${stack} PARENT_SCOPE)
set(HIPIMAGE_SAMPLE_GPUS ${gpus} PARENT_SCOPE)

add_library(sample_pictures STATIC
  support/exr_channels.cpp support/exr_codec.cpp support/frame.cpp support/picture.cpp
  support/png_codec.cpp)
target_include_directories(sample_pictures PUBLIC support ${HIPIMAGE_INCLUDE_DIR})
target_link_libraries(sample_pictures PRIVATE OpenEXR::OpenEXR PNG::PNG)

add_library(sample_simulation STATIC support/programs.cpp support/simulation.cpp)
target_include_directories(sample_simulation PUBLIC support)
target_compile_definitions(sample_simulation PRIVATE
  HIPIMAGE_COMMAND="${HIPIMAGE_COMMAND}"
  HIPIMAGE_DEFAULT_SIMULATED_GPU="${newest_simulated}"
  HIPIMAGE_BUILT_FOR_INSTALLED_GPU=$<BOOL:${installed}>)
target_link_libraries(sample_simulation PRIVATE nlohmann_json::nlohmann_json)

add_executable(render_frame frame/render_frame.cpp)
target_link_libraries(render_frame PRIVATE sample_pictures sample_vulkan)
hipimage_add_shader(render_frame frame/split_samples.comp)

set(object ${CMAKE_CURRENT_BINARY_DIR}/resolve_kernels.o)
hipimage_compile_hip(${object} resolve/kernels.hip STACK ${stack} GPUS ${gpus})
add_library(resolve_kernels STATIC ${object})
set_target_properties(resolve_kernels PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(resolve_kernels PUBLIC resolve)
target_link_libraries(resolve_kernels PUBLIC hipimage_runtime_${stack})

add_executable(resolve resolve/crop.cpp resolve/main.cpp)
target_compile_definitions(resolve PRIVATE HIPIMAGE_RENDER_FRAME="$<TARGET_FILE:render_frame>")
target_link_libraries(resolve PRIVATE resolve_kernels sample_pictures sample_simulation CLI11::CLI11)
add_dependencies(resolve hipimage_product render_frame)

# The short samples are built for the GPUs at hand and two simulated ones, one of them in software.
set(short_gpus ${installed} ${newest_simulated})
if(gfx942 IN_LIST HIPIMAGE_${stack}_GPUS)
  list(APPEND short_gpus gfx942)
endif()
list(REMOVE_DUPLICATES short_gpus)
set(HIPIMAGE_SHORT_SAMPLE_GPUS ${short_gpus} PARENT_SCOPE)

add_library(sample_support STATIC support/sample.cpp)
target_link_libraries(sample_support PUBLIC sample_pictures hipimage_hip_${stack}
                                     PRIVATE sample_simulation CLI11::CLI11)
foreach(source IN ITEMS edges/main.hip materials/main.hip sharpen/main.cpp swirl/main.cpp
                        volume/main.hip warp/main.hip)
  cmake_path(GET source PARENT_PATH name)
  hipimage_add_hip_program(${name} STACK ${stack} GPUS ${short_gpus} SOURCES ${source}
                           LIBRARIES sample_support)
  add_dependencies(${name} hipimage_product)
endforeach()

add_executable(temporal_renderer temporal/renderer.cpp)
target_link_libraries(temporal_renderer PRIVATE hipimage_vulkan sample_pictures sample_vulkan CLI11::CLI11)
hipimage_add_shader(temporal_renderer temporal/filter.comp)
hipimage_add_hip_program(temporal STACK ${stack} GPUS ${short_gpus} SOURCES temporal/main.hip
                         LIBRARIES sample_simulation)
add_dependencies(temporal hipimage_product temporal_renderer)

hipimage_add_hip_program(stock_textures STACK ${stack} GPUS ${short_gpus} SOURCES stock_textures/main.hip
                         OPTIONS ${HIPIMAGE_DROP_IN} LIBRARIES sample_pictures)

add_executable(renderer_host renderer/main.cpp)
target_link_libraries(renderer_host PRIVATE ${CMAKE_DL_LIBS})
# The HIP that it opens may need a newer libstdc++ than the system's.
target_link_options(renderer_host PRIVATE -static-libstdc++)
set_target_properties(renderer_host PROPERTIES OUTPUT_NAME renderer)
hipimage_compile_hip(${CMAKE_CURRENT_BINARY_DIR}/renderer.co renderer/kernels.hip STACK ${stack}
                     GPUS ${short_gpus} OPTIONS ${HIPIMAGE_DROP_IN} --cuda-device-only)
target_sources(renderer_host PRIVATE renderer.co)

# OpenCL C needs a texture unit.
hipimage_keep_texture_gpus(short_gpus)
foreach(gpu IN LISTS short_gpus)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/swirl/swirl.cl)
  add_custom_command(
    OUTPUT swirl.${gpu}.co
    COMMAND ${HIPIMAGE_COMMAND} cc --offload-arch=${gpu} ${source} -o swirl.${gpu}.co
    DEPENDS ${source} hipimage_plugin_llvm${HIPIMAGE_${stack}_LLVM_MAJOR} VERBATIM)
  target_sources(swirl PRIVATE swirl.${gpu}.co)
endforeach()

# These are mostly header-only libraries, which are slow to optimise and not hot.
set_source_files_properties(resolve/main.cpp support/sample.cpp support/simulation.cpp
                            temporal/renderer.cpp PROPERTIES COMPILE_OPTIONS -Og)
