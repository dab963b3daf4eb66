# find_package(hipimage) gives these targets:
#   hipimage::hipimage   for kernels: the plugin, the headers and the runtime
#   hipimage::runtime    for host code alone, in C or C++
#   hipimage::drop_in    hipimage::hipimage, with HIP's texture functions on hipimage's images
#   hipimage::hook       gives a program images in hiprtc without `hipimage run`
#   hipimage::drop_in_library   the hook, and the drop-in for a host that is built without its header
#   hipimage::vulkan     a Vulkan renderer's side of shared frames, after find_package(Vulkan)
#   hipimage::command    the `hipimage` program

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(hipimage_FOUND FALSE)
  set(hipimage_NOT_FOUND_MESSAGE "hipimage needs CMake 3.21 or later.")
  return()
endif()
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/choose.cmake")

function(_hipimage_import_library target folder name)
  _hipimage_read_stacks()
  # Spelt unlike CMake's own search path, which it removes when it installs a program.
  _hipimage_verbatim_link_flags(search_path "-rpath,${folder}/.")
  add_library(${target} SHARED IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${folder}/${name}.${version}"
      IMPORTED_SONAME ${name}.${version_major} INTERFACE_LINK_LIBRARIES "${search_path}")
endfunction()

# The program itself may call nothing in it, and it has to come before HIP.
function(_hipimage_import_interposer target name)
  _hipimage_import_library(${target} "${prefix}/lib/hipimage" ${name})
  get_target_property(file ${target} IMPORTED_LOCATION)
  target_link_options(${target} INTERFACE "-Wl,--push-state,--no-as-needed,${file},--pop-state")
endfunction()

function(_hipimage_add_runtime stack)
  _hipimage_read_stacks()
  _hipimage_import_library(hipimage::runtime "${prefix}/lib/hipimage/${stack}" libhipimage.so)
  _hipimage_verbatim_link_flags(hip ${${stack}_LINK_FLAGS})
  target_link_libraries(hipimage::runtime INTERFACE ${hip})
  target_include_directories(hipimage::runtime INTERFACE "${prefix}/include"
                                                         "${${stack}_INCLUDE_DIR}")
  if(stack STREQUAL "cuda")
    target_include_directories(hipimage::runtime INTERFACE "${cuda_ROOT}/include"
                                                           "${cuda_ROOT}/include/cccl")
    target_compile_definitions(hipimage::runtime INTERFACE __HIP_PLATFORM_NVIDIA__)
  else()
    target_compile_definitions(hipimage::runtime INTERFACE __HIP_PLATFORM_AMD__)
  endif()
  set_target_properties(hipimage::runtime PROPERTIES INTERFACE_COMPILE_FEATURES
                        "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>")

  _hipimage_import_interposer(hipimage::hook libhipimage_hook.so)
  _hipimage_import_interposer(hipimage::drop_in_library libhipimage_drop_in.so)

  if(EXISTS "${prefix}/lib/hipimage/libhipimage_vulkan.so")
    _hipimage_import_library(hipimage::vulkan "${prefix}/lib/hipimage" libhipimage_vulkan.so)
    target_include_directories(hipimage::vulkan INTERFACE "${prefix}/include")
    target_link_libraries(hipimage::vulkan INTERFACE Vulkan::Vulkan)
    target_compile_features(hipimage::vulkan INTERFACE cxx_std_17)
  endif()

  add_executable(hipimage::command IMPORTED GLOBAL)
  set_target_properties(hipimage::command PROPERTIES IMPORTED_LOCATION "${prefix}/bin/hipimage")
endfunction()

function(_hipimage_add_kernel_target stack llvm compiler)
  _hipimage_read_stacks()
  set(plugin_dir "${prefix}/lib/hipimage/llvm${llvm}")

  # Objects depend on a copy of the plugin's stamp, since a package's files keep the time at which
  # they were made, which may be before the objects that they outdate.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/hipimage/stamp.h")
  add_custom_target(hipimage_check_plugin BYPRODUCTS "${stamp}" VERBATIM
                    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${plugin_dir}/stamp.h" "${stamp}"
                    COMMENT "Checking hipimage's plugin")

  set(flags "-fpass-plugin=${plugin_dir}/libhipimage_plugin.so" "--include=${stamp}")
  list(APPEND flags ${${compiler}_COMPILE_FLAGS})
  if(CMAKE_HIP_ARCHITECTURES MATCHES "generic")
    list(APPEND flags -mcode-object-version=6)
  endif()
  _hipimage_quiet_options(link_options ${flags})
  if(stack STREQUAL "cuda")
    # CMake's own CUDA language does not know this pair of clang and CUDA.
    list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^([^-]+).*$" "--offload-arch=sm_\\1")
    list(APPEND flags -x cuda ${CMAKE_CUDA_ARCHITECTURES} -Xcuda-fatbinary --compress=false)
  endif()
  if(HIPIMAGE_CHECKED)
    list(APPEND flags -DHIPIMAGE_CHECKED -gline-tables-only)
  endif()
  _hipimage_quiet_options(options ${flags})
  # hipcc, or clang with hip::device, compiles kernels as the C++ compiler.
  set(languages HIP)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^${llvm}\\.")
    string(APPEND languages ",CXX")
  endif()

  add_library(hipimage::hipimage INTERFACE IMPORTED GLOBAL)
  add_dependencies(hipimage::hipimage hipimage_check_plugin)
  target_link_libraries(hipimage::hipimage INTERFACE hipimage::runtime)
  target_compile_options(hipimage::hipimage INTERFACE
                         "$<$<COMPILE_LANGUAGE:${languages}>:${options}>")
  target_link_options(hipimage::hipimage INTERFACE "$<$<LINK_LANGUAGE:${languages}>:${link_options}>")
  set_target_properties(hipimage::hipimage PROPERTIES INTERFACE_COMPILE_FEATURES
                        "$<$<BOOL:$<HIP_COMPILER_ID>>:hip_std_17>")

  add_library(hipimage::drop_in INTERFACE IMPORTED GLOBAL)
  target_link_libraries(hipimage::drop_in INTERFACE hipimage::hipimage)
  target_compile_options(hipimage::drop_in INTERFACE
                         "$<$<COMPILE_LANGUAGE:HIP,CXX>:--include=hipimage/drop_in.hpp>")
endfunction()

# Given no GPUs, a later enable_language(HIP) takes the compiler's default, which has no images.
function(_hipimage_check_default_gpus)
  if(NOT CMAKE_HIP_COMPILER_LOADED)
    return()
  endif()
  _hipimage_choose_rocm(choice)
  if(choice_ERROR)
    message(FATAL_ERROR "${choice_ERROR}Name your GPUs, as in -DCMAKE_HIP_ARCHITECTURES=gfx1201.")
  endif()
endfunction()

# The project chose its compiler before hipimage could.
function(_hipimage_warn_of_unsafe_code stack compiler)
  _hipimage_read_stacks()
  _hipimage_project_gpus(gpus)
  _hipimage_safest_compiler(safest "" ${stack} ${gpus})
  if(compiler AND NOT compiler STREQUAL safest AND compiler STREQUAL stack)
    message(WARNING "${${compiler}_CLANG} does not work around faults in the hardware of "
                    "${CMAKE_HIP_ARCHITECTURES}. Use -DCMAKE_HIP_COMPILER=${${safest}_CLANG}.")
  endif()
endfunction()

if(NOT TARGET hipimage::hipimage)
  _hipimage_choose(_hipimage)
  if(_hipimage_ERROR)
    set(hipimage_FOUND FALSE)
    set(hipimage_NOT_FOUND_MESSAGE "${_hipimage_ERROR}")
    return()
  endif()
  if(NOT CMAKE_HIP_ARCHITECTURES AND NOT _hipimage_STACK STREQUAL "cuda")
    cmake_language(DEFER CALL _hipimage_check_default_gpus)
  endif()
  _hipimage_add_runtime(${_hipimage_STACK})
  _hipimage_add_kernel_target(${_hipimage_STACK} ${_hipimage_LLVM} "${_hipimage_COMPILER}")
  _hipimage_warn_of_unsafe_code(${_hipimage_STACK} "${_hipimage_COMPILER}")
  if(NOT hipimage_FIND_QUIETLY)
    message(STATUS "Found hipimage: runtime ${_hipimage_STACK}, plugin llvm${_hipimage_LLVM}")
  endif()
endif()
