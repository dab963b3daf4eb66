# The build tree has the layout of an installed one, so the parts find each other by relative paths,
# and whatever is built into lib/ is installed:
#
#   bin/hipimage
#   include/hipimage/
#   lib/cmake/hipimage/, lib/pkgconfig/
#   lib/hipimage/libhipimage_hook.so             preloaded by `hipimage run`
#   lib/hipimage/libhipimage_drop_in.so          preloaded by `hipimage run --drop-in`
#   lib/hipimage/libhipimage_sim.so              preloaded by `hipimage run --sim`
#   lib/hipimage/libhipimage_vulkan.so           if Vulkan was found
#   lib/hipimage/llvm<N>/libhipimage_plugin.so   one for each LLVM major version
#   lib/hipimage/hip<N>/libhipimage.so           one for each HIP major version
#   lib/hipimage/cuda/libhipimage.so             for NVIDIA's GPUs
#   lib/hipimage/hip<N>/rocm                     a link to that ROCm, unless it is the system's

set(HIPIMAGE_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(HIPIMAGE_LIB_DIR ${PROJECT_BINARY_DIR}/lib/hipimage)
set(HIPIMAGE_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/runtime/include)
set(HIPIMAGE_COMMAND ${HIPIMAGE_BIN_DIR}/hipimage)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${HIPIMAGE_INCLUDE_DIR}/hipimage ${PROJECT_BINARY_DIR}/include/hipimage SYMBOLIC)

set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# A library in lib/hipimage/<folder>, with a versioned SONAME.
function(hipimage_place_library target folder)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${HIPIMAGE_LIB_DIR}/${folder}
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

function(hipimage_export_only target version_script)
  cmake_path(ABSOLUTE_PATH version_script)
  target_link_options(${target} PRIVATE LINKER:--version-script=${version_script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${version_script})
endfunction()

# A variable of a stack or its compiler (see Stacks.cmake) as a tree at `prefix` has it: with no path into the
# checkout, and with its ROCm reached through the link.
function(hipimage_relocated owner key prefix out)
  string(REPLACE ${HIPIMAGE_INCLUDE_DIR} ${prefix}/include value "${HIPIMAGE_${owner}_${key}}")
  string(REGEX REPLACE "_.*" "" stack ${owner})
  if(HIPIMAGE_${stack}_ROOT AND stack IN_LIST HIPIMAGE_STACKS)
    string(REPLACE ${HIPIMAGE_${stack}_ROOT} ${prefix}/lib/hipimage/${stack}/rocm value "${value}")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
