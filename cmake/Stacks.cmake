# Finds the ROCm stacks on this machine. A stack is a HIP runtime with a compiler that builds for it.
#
# HIPIMAGE_STACKS lists them, newest first, named by HIP major version (hip6;hip5). For each, the
# variables HIPIMAGE_<stack>_<key> give:
#   HIP_MAJOR, LLVM_MAJOR
#   CLANG          clang++
#   HIPCC          the stack's own hipcc, or empty
#   LLVM_CONFIG    llvm-config of the same LLVM as CLANG and comgr
#   COMPILE_FLAGS  what CLANG needs to find the HIP headers and device libraries
#   LINK_FLAGS     what a program needs to link HIP and hiprtc, and to find them when it runs
#   INCLUDE_DIR    holds hip/hip_runtime.h
#   LIBRARY_DIR    holds libamdhip64.so and libamd_comgr.so
#   BITCODE_DIR    the device libraries
#   GPUS           the GPUs of the supported generations that it can build for
#   ROOT           the ROCm's own folder, or empty for the system's
#   HAS_HIP_LANG   whether CMake's HIP language works with it unaided
#   PACKAGES       the Debian packages that its users need
#   NEEDED_FILES   what shows that a user's machine has it, and REMEDY what to do if not
# The imported target hipimage_hip_<stack> gives host code its HIP API.

include(package/choose)

set(HIPIMAGE_ROCM "" CACHE PATH "An installed ROCm 6.3 or later (default: $ROCM_PATH or /opt/rocm)")
set(HIPIMAGE_CONDA_ROCM ${PROJECT_BINARY_DIR}/rocm CACHE PATH
    "A conda-forge environment with hip-runtime-amd, rocm-comgr and rocm-device-libs")

set(HIPIMAGE_GPUS "" CACHE STRING "Build for these GPUs alone (default: all that are supported)")

set(HIPIMAGE_STACKS "")

function(_hipimage_hip_major library_dir out)
  set(${out} "" PARENT_SCOPE)
  file(REAL_PATH ${library_dir}/libamdhip64.so library)
  if(EXISTS ${library} AND library MATCHES "\\.so\\.([0-9]+)\\.([0-9]+)")
    set(${out} ${CMAKE_MATCH_1} PARENT_SCOPE)
    set(${out}_minor ${CMAKE_MATCH_2} PARENT_SCOPE)
  endif()
endfunction()

# A GPU needs both a device library and a compiler that knows its name.
function(_hipimage_known_gpus clang bitcode_dir out)
  execute_process(COMMAND ${clang} --target=amdgcn-amd-amdhsa -nogpulib --print-supported-cpus
                  OUTPUT_VARIABLE names ERROR_VARIABLE names)
  string(REGEX MATCHALL "gfx9(0a|42|50)" instincts "${names}")
  string(REGEX MATCHALL "gfx1(03|1[05]|20)[0-9]" radeons "${names}")
  set(names ${instincts} ${radeons})
  list(REMOVE_DUPLICATES names)
  set(gpus "")
  foreach(gpu IN LISTS names)
    string(SUBSTRING ${gpu} 3 -1 number)
    if(EXISTS ${bitcode_dir}/oclc_isa_version_${number}.bc
       AND (NOT HIPIMAGE_GPUS OR gpu IN_LIST HIPIMAGE_GPUS))
      list(APPEND gpus ${gpu})
    endif()
  endforeach()
  set(${out} ${gpus} PARENT_SCOPE)
endfunction()

function(_hipimage_add_stack)
  set(paths CLANG LLVM_CONFIG INCLUDE_DIR LIBRARY_DIR BITCODE_DIR)
  cmake_parse_arguments(PARSE_ARGV 0 S "" "${paths};HIPCC;ROCM_PATH;ROOT;REMEDY" "PACKAGES")
  _hipimage_hip_major(${S_LIBRARY_DIR} S_HIP_MAJOR)
  set(stack hip${S_HIP_MAJOR})
  if(NOT S_HIP_MAJOR OR stack IN_LIST HIPIMAGE_STACKS)
    return()
  endif()
  foreach(path IN ITEMS ${S_CLANG} ${S_LLVM_CONFIG} ${S_INCLUDE_DIR}/hip/hip_runtime.h
                        ${S_BITCODE_DIR})
    if(NOT EXISTS ${path})
      message(WARNING "Leaving out the HIP runtime in ${S_LIBRARY_DIR}: ${path} is missing. "
                      "scripts/setup installs what is needed.")
      return()
    endif()
  endforeach()

  if(NOT EXISTS "${S_HIPCC}")
    set(S_HIPCC "")
  endif()

  execute_process(COMMAND ${S_LLVM_CONFIG} --version OUTPUT_VARIABLE version)
  string(REGEX MATCH "^[0-9]+" S_LLVM_MAJOR "${version}")
  _hipimage_known_gpus(${S_CLANG} ${S_BITCODE_DIR} S_GPUS)
  if(NOT S_GPUS)
    return()
  endif()
  set(S_COMPILE_FLAGS --rocm-path=${S_ROCM_PATH} --rocm-device-lib-path=${S_BITCODE_DIR})
  if(S_ROCM_PATH STREQUAL "/usr")
    # Debian keeps HIP's version file where clang does not look.
    list(APPEND S_COMPILE_FLAGS --hip-version=5.2.21153)
    # Its clang 15 would take /usr/bin/lld, which may be too old to read -fgpu-rdc's bitcode.
    list(APPEND S_COMPILE_FLAGS -B/usr/lib/llvm-${S_LLVM_MAJOR}/bin)
    if(S_HIP_MAJOR GREATER 5)
      list(APPEND S_COMPILE_FLAGS --include=${HIPIMAGE_INCLUDE_DIR}/hipimage/detail/hip5_headers.hpp)
    endif()
  else()
    # clang would look there after /usr/include, where a distribution's older HIP may be.
    list(APPEND S_COMPILE_FLAGS -isystem${S_INCLUDE_DIR})
  endif()

  # By path, since the linker's search could find another stack's library first.
  set(S_LINK_FLAGS ${S_LIBRARY_DIR}/libamdhip64.so)
  if(EXISTS ${S_LIBRARY_DIR}/libhiprtc.so)
    list(APPEND S_LINK_FLAGS ${S_LIBRARY_DIR}/libhiprtc.so)
  endif()
  if(EXISTS ${S_LIBRARY_DIR}/libstdc++.so.6 AND NOT S_LIBRARY_DIR MATCHES "^/usr/lib")
    list(APPEND S_LINK_FLAGS ${S_LIBRARY_DIR}/libstdc++.so.6)
  endif()
  if(NOT S_LIBRARY_DIR MATCHES "^/usr/lib")
    list(APPEND S_LINK_FLAGS -Wl,-rpath,${S_LIBRARY_DIR})
  endif()

  set(S_NEEDED_FILES ${S_LIBRARY_DIR}/libamdhip64.so.${S_HIP_MAJOR} ${S_BITCODE_DIR} ${S_CLANG}
                     ${S_INCLUDE_DIR}/hip/hip_runtime.h)
  string(COMPARE EQUAL "${S_ROCM_PATH}" "${S_ROOT}" S_HAS_HIP_LANG)
  if(S_ROOT)
    file(MAKE_DIRECTORY ${HIPIMAGE_LIB_DIR}/${stack})
    file(CREATE_LINK ${S_ROOT} ${HIPIMAGE_LIB_DIR}/${stack}/rocm SYMBOLIC)
  endif()

  add_library(hipimage_hip_${stack} INTERFACE IMPORTED GLOBAL)
  target_include_directories(hipimage_hip_${stack} INTERFACE ${S_INCLUDE_DIR})
  target_compile_definitions(hipimage_hip_${stack} INTERFACE __HIP_PLATFORM_AMD__)
  _hipimage_verbatim_link_flags(link_flags ${S_LINK_FLAGS})
  target_link_libraries(hipimage_hip_${stack} INTERFACE ${link_flags})

  foreach(key IN ITEMS ${paths} HIPCC HIP_MAJOR LLVM_MAJOR GPUS COMPILE_FLAGS LINK_FLAGS
                       ROOT HAS_HIP_LANG PACKAGES NEEDED_FILES REMEDY)
    set(HIPIMAGE_${stack}_${key} "${S_${key}}" CACHE INTERNAL "")
  endforeach()
  set(HIPIMAGE_STACKS ${HIPIMAGE_STACKS} ${stack} PARENT_SCOPE)
  list(JOIN S_GPUS " " gpus)
  message(STATUS "HIP ${S_HIP_MAJOR} in ${S_LIBRARY_DIR}, LLVM ${S_LLVM_MAJOR}: ${gpus}")
endfunction()

foreach(rocm IN ITEMS ${HIPIMAGE_ROCM} $ENV{ROCM_PATH} /opt/rocm)
  cmake_path(ABSOLUTE_PATH rocm NORMALIZE)
  string(REGEX REPLACE "(.)/$" "\\1" rocm ${rocm})
  _hipimage_hip_major(${rocm}/lib major)
  if(major AND "${major}.${major_minor}" VERSION_GREATER_EQUAL 6.3)
    # The device libraries have moved twice. AMD's packages keep a link in the first place.
    file(GLOB bitcode ${rocm}/amdgcn/bitcode ${rocm}/lib/llvm/amdgcn/bitcode
                      ${rocm}/lib/llvm/lib/clang/*/lib/amdgcn/bitcode)
    list(APPEND bitcode ${rocm}/amdgcn/bitcode)
    list(GET bitcode 0 bitcode)
    _hipimage_add_stack(
      CLANG ${rocm}/lib/llvm/bin/clang++ HIPCC ${rocm}/bin/hipcc
      LLVM_CONFIG ${rocm}/lib/llvm/bin/llvm-config ROCM_PATH ${rocm} INCLUDE_DIR ${rocm}/include
      LIBRARY_DIR ${rocm}/lib BITCODE_DIR ${bitcode} ROOT ${rocm}
      PACKAGES hip-dev hip-runtime-amd hipcc rocm-device-libs rocm-llvm
      REMEDY "Install ROCm ${major}.${major_minor}, and run: ln -sfn ITS_FOLDER '${rocm}'")
  endif()
  if(HIPIMAGE_STACKS)
    break()
  elseif(HIPIMAGE_ROCM)
    message(FATAL_ERROR "HIPIMAGE_ROCM is ${rocm}, which is no ROCm 6.3 or later with "
                        "lib/libamdhip64.so, HIP's headers and rocm-llvm-dev.")
  endif()
endforeach()

set(debian_headers "libamdhip64-dev (>= 5.2)" "libamdhip64-dev (<< 5.3)")

# conda-forge has neither a compiler nor HIP's headers, so Debian's serve.
_hipimage_add_stack(
  CLANG /usr/bin/clang++-19 LLVM_CONFIG /usr/bin/llvm-config-19 ROCM_PATH /usr
  INCLUDE_DIR /usr/include LIBRARY_DIR ${HIPIMAGE_CONDA_ROCM}/lib
  BITCODE_DIR ${HIPIMAGE_CONDA_ROCM}/lib/amdgcn/bitcode ROOT ${HIPIMAGE_CONDA_ROCM}
  PACKAGES clang-19 clang-tools-19 lld-19 ${debian_headers}
  REMEDY "Install clang-19 and libamdhip64-dev, and run: micromamba create -p FOLDER -c conda-forge \
hip-runtime-amd=6.3.3 rocm-comgr=6.3.3 rocm-device-libs=6 && ln -sfn FOLDER '${HIPIMAGE_CONDA_ROCM}'")

set(debian_libraries /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
_hipimage_add_stack(
  CLANG /usr/bin/clang++-15 HIPCC /usr/bin/hipcc LLVM_CONFIG /usr/bin/llvm-config-15 ROCM_PATH /usr
  INCLUDE_DIR /usr/include LIBRARY_DIR ${debian_libraries}
  BITCODE_DIR ${debian_libraries}/amdgcn/bitcode
  PACKAGES hipcc rocm-device-libs ${debian_headers}
  REMEDY "Install Debian 12's hipcc, libamdhip64-dev and rocm-device-libs")

set(unknown ${HIPIMAGE_GPUS})
list(FILTER unknown EXCLUDE REGEX "^sm_")
foreach(stack IN LISTS HIPIMAGE_STACKS)
  list(REMOVE_ITEM unknown ${HIPIMAGE_${stack}_GPUS})
endforeach()
if(unknown)
  message(WARNING "HIPIMAGE_GPUS has `${unknown}`, which no ROCm here builds images for.")
elseif(HIPIMAGE_GPUS AND NOT HIPIMAGE_STACKS)
  message(FATAL_ERROR "HIPIMAGE_GPUS needs one of AMD's GPUs too, such as gfx1030.")
endif()
if(NOT HIPIMAGE_STACKS)
  message(FATAL_ERROR "No usable ROCm was found. Run scripts/setup, or pass -DHIPIMAGE_ROCM=<folder> "
                      "of a ROCm 6.3 or later that has rocm-llvm-dev installed.")
endif()

set(rows ${PROJECT_SOURCE_DIR}/simulator/gpus.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rows})
file(STRINGS ${rows} HIPIMAGE_SIMULATED_GPUS REGEX "^HIPIMAGE_SIMULATED_GPU")
list(TRANSFORM HIPIMAGE_SIMULATED_GPUS REPLACE ".*\\((gfx[0-9a-f]+),.*" "\\1")
unset(rows)

# The simulated GPUs that a stack can build for, oldest first.
function(hipimage_simulated_gpus stack out)
  set(gpus "")
  foreach(gpu IN LISTS HIPIMAGE_SIMULATED_GPUS)
    if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
      list(APPEND gpus ${gpu})
    endif()
  endforeach()
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# The stack that builds for and runs on a GPU: the oldest that knows it, so that each is exercised.
# The newest stack keeps at least the newest simulated GPU. Empty if none knows it.
function(hipimage_stack_for_gpu gpu out)
  set(${out} "" PARENT_SCOPE)
  foreach(stack IN LISTS HIPIMAGE_STACKS)
    if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
      set(${out} ${stack} PARENT_SCOPE)
    endif()
  endforeach()
  list(GET HIPIMAGE_STACKS 0 newest)
  hipimage_simulated_gpus(${newest} simulated)
  if(simulated MATCHES "${gpu}$")
    set(${out} ${newest} PARENT_SCOPE)
  endif()
endfunction()

# Leaves in a list the GPUs that have a texture unit: Radeon, and not Instinct.
function(hipimage_keep_texture_gpus variable)
  list(FILTER ${variable} EXCLUDE REGEX "^gfx9")
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# This machine's GPUs, by the kernel driver's list, that a stack can build for.
function(hipimage_installed_gpus stack out)
  set(gpus "")
  file(GLOB nodes /sys/devices/virtual/kfd/kfd/topology/nodes/*/properties)
  foreach(node IN LISTS nodes)
    execute_process(COMMAND cat ${node} OUTPUT_VARIABLE properties ERROR_QUIET)
    if(properties MATCHES "gfx_target_version ([0-9]+)0([0-9])([0-9][0-9])\n")
      set(gpu gfx${CMAKE_MATCH_1}${CMAKE_MATCH_2})
      string(SUBSTRING 0123456789abcdef ${CMAKE_MATCH_3} 1 stepping)
      string(APPEND gpu ${stepping})
      if(gpu IN_LIST HIPIMAGE_${stack}_GPUS)
        list(APPEND gpus ${gpu})
      endif()
    endif()
  endforeach()
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()
