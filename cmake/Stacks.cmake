# Makes a stack of each ROCm that Probe.cmake finds whole. A stack is a HIP runtime with the
# compilers that build for it.
#
# HIPIMAGE_STACKS lists them, newest first, named by HIP major version (hip6;hip5). For each, the
# variables HIPIMAGE_<stack>_<key> give what hipimage_probe_rocm found, and:
#   ROOT           the ROCm's own folder, or empty for the system's
#   GPUS           those that it builds images for and runs on
#   LINK_FLAGS     what a program needs to link HIP and hiprtc, and to find them when it runs
#   HAS_HIP_LANG   whether CMake's HIP language works with it unaided
#   NEEDED_FILES   what shows that a user's machine has it, and REMEDY what to do if not
#   COMPILERS      <stack> for its own, and <stack>_newer for one that makes safe code where that does not
# HIPIMAGE_<compiler>_<key> has the keys of hipimage_probe_llvm, COMPILE_FLAGS, TARGETS (the values
# of --offload-arch that have images) and UNSAFE_TARGETS (those whose faults it leaves alone).
# The imported target hipimage_hip_<stack> gives host code its HIP API.

include(Probe)
include(package/choose)

set(HIPIMAGE_ROCM "" CACHE PATH "The ROCm to build for (default: the first that is found)")
set(HIPIMAGE_CONDA_ROCM ${PROJECT_BINARY_DIR}/rocm CACHE PATH
    "A conda-forge environment with hip-runtime-amd, rocm-comgr and rocm-device-libs")
set(HIPIMAGE_GPUS "" CACHE STRING "Build for these GPUs alone (default: all that are supported)")

set(HIPIMAGE_STACKS "")

function(_hipimage_publish name probed)
  foreach(key IN LISTS ARGN)
    set(HIPIMAGE_${name}_${key} "${${probed}_${key}}" CACHE INTERNAL "")
  endforeach()
endfunction()

# The runtime has its own kernels for the GPUs in HIPIMAGE_GPUS alone.
function(_hipimage_add_compiler name probed)
  if(HIPIMAGE_GPUS)
    list(JOIN HIPIMAGE_GPUS | wanted)
    list(FILTER ${probed}_TARGETS INCLUDE REGEX "^(${wanted})$|generic")
  endif()
  _hipimage_publish(${name} ${probed} CLANG LLVM_MAJOR LLVM_BIN LLVM_CONFIG COMPILE_FLAGS TARGETS
                    UNSAFE_TARGETS)
endfunction()

function(_hipimage_add_compilers stack rocm out)
  _hipimage_add_compiler(${stack} ${rocm})
  set(${out} ${stack} PARENT_SCOPE)
  hipimage_endangered_gpus(gpus ${rocm})
  if(NOT gpus)
    return()
  endif()
  list(JOIN gpus " " gpus)
  hipimage_probe_newer_compiler(newer ${rocm})
  if(newer_CLANG)
    _hipimage_add_compiler(${stack}_newer newer)
    set(${out} ${stack} ${stack}_newer PARENT_SCOPE)
    message(STATUS "${newer_CLANG} builds for ${gpus}, whose faults it works around")
  else()
    list(GET HIPIMAGE_NEWER_LLVMS 0 newer_LLVM_MAJOR)
    hipimage_describe_parts(parts /usr newer clang lld bundler llvm_headers)
    message(WARNING "${${rocm}_CLANG} does not work around faults in the hardware of ${gpus}, "
                    "where kernels may give wrong results. Use a newer ROCm, or add:${parts}")
  endif()
endfunction()

function(_hipimage_link_flags out rocm)
  # By path, since the linker's search could find another stack's library first.
  set(flags ${${rocm}_RUNTIME} ${${rocm}_HIPRTC})
  set(folder ${${rocm}_LIBRARY_DIR})
  if(NOT folder MATCHES "^/usr/lib")
    if(EXISTS ${folder}/libstdc++.so.6)
      list(APPEND flags ${folder}/libstdc++.so.6)
    endif()
    list(APPEND flags -Wl,-rpath,${folder})
  endif()
  set(${out} ${flags} PARENT_SCOPE)
endfunction()

function(_hipimage_remedy out root rocm)
  set(packages "")
  foreach(part IN ITEMS runtime headers comgr bitcode clang)
    hipimage_provider(of ${part} ${root} ${rocm})
    list(APPEND packages "${of_PACKAGE} (${of_INSTALLER})")
  endforeach()
  list(REMOVE_DUPLICATES packages)
  list(JOIN packages ", " packages)
  set(remedy "Install HIP ${${rocm}_HIP_VERSION} from the packages ${packages}")
  if(NOT root STREQUAL /usr)
    string(APPEND remedy ", and run: ln -sfn ITS_FOLDER '${root}'")
  endif()
  set(${out} "${remedy}" PARENT_SCOPE)
endfunction()

function(_hipimage_add_stack root S)
  set(stack hip${${S}_HIP_MAJOR})
  _hipimage_add_compilers(${stack} ${S} ${S}_COMPILERS)
  list(GET ${S}_COMPILERS -1 newest)
  set(${S}_GPUS "")
  foreach(gpu IN LISTS HIPIMAGE_${newest}_TARGETS)
    if(gpu IN_LIST ${S}_RUNTIME_GPUS)
      list(APPEND ${S}_GPUS ${gpu})
    endif()
  endforeach()
  if(NOT ${S}_GPUS)
    return()
  endif()

  set(${S}_ROOT "")
  if(NOT root STREQUAL /usr)
    set(${S}_ROOT ${root})
    file(MAKE_DIRECTORY ${HIPIMAGE_LIB_DIR}/${stack})
    file(CREATE_LINK ${root} ${HIPIMAGE_LIB_DIR}/${stack}/rocm SYMBOLIC)
  endif()
  cmake_path(IS_PREFIX root ${${S}_CLANG} has_own_clang)
  set(${S}_HAS_HIP_LANG FALSE)
  if(has_own_clang AND EXISTS ${root}/lib/cmake/hip-lang/hip-lang-config.cmake)
    set(${S}_HAS_HIP_LANG TRUE)
  endif()
  set(${S}_NEEDED_FILES ${${S}_RUNTIME} ${${S}_BITCODE_DIR} ${${S}_CLANG}
                        ${${S}_INCLUDE_DIR}/hip/hip_runtime.h)
  _hipimage_remedy(${S}_REMEDY ${root} ${S})
  _hipimage_link_flags(${S}_LINK_FLAGS ${S})

  add_library(hipimage_hip_${stack} INTERFACE IMPORTED GLOBAL)
  target_include_directories(hipimage_hip_${stack} INTERFACE ${${S}_INCLUDE_DIR})
  target_compile_definitions(hipimage_hip_${stack} INTERFACE __HIP_PLATFORM_AMD__)
  _hipimage_verbatim_link_flags(link_flags ${${S}_LINK_FLAGS})
  target_link_libraries(hipimage_hip_${stack} INTERFACE ${link_flags})

  _hipimage_publish(${stack} ${S} RUNTIME COMGR ROCR HIP_MAJOR HIP_VERSION INCLUDE_DIR HEADERS_VERSION
                    HSA_INCLUDE_DIR LIBRARY_DIR BITCODE_DIR HIPCC ROOT GPUS LINK_FLAGS HAS_HIP_LANG
                    NEEDED_FILES REMEDY COMPILERS)
  set(HIPIMAGE_STACKS ${HIPIMAGE_STACKS} ${stack} PARENT_SCOPE)
  list(JOIN ${S}_GPUS " " gpus)
  message(STATUS "HIP ${${S}_HIP_VERSION} in ${${S}_LIBRARY_DIR}, LLVM ${${S}_LLVM_MAJOR}: ${gpus}")
endfunction()

block(PROPAGATE HIPIMAGE_STACKS)
  hipimage_rocm_folders(folders)
  set(oldest 1000)
  set(is_demanded "${HIPIMAGE_ROCM}")
  foreach(root IN LISTS folders)
    hipimage_probe_rocm(rocm ${root})
    if(rocm_RUNTIME AND rocm_HIP_MAJOR GREATER_EQUAL oldest)
      continue()  # the one before it was preferred
    elseif(NOT rocm_MISSING)
      _hipimage_add_stack(${root} rocm)
      set(oldest ${rocm_HIP_MAJOR})
    elseif(is_demanded OR rocm_RUNTIME OR root STREQUAL /usr)
      hipimage_describe_parts(parts ${root} rocm ${rocm_MISSING})
      if(is_demanded)
        message(FATAL_ERROR "HIPIMAGE_ROCM is ${root}, which lacks:${parts}")
      elseif(NOT HIPIMAGE_STACKS AND root STREQUAL /usr)
        message(FATAL_ERROR "No usable ROCm was found. Pass -DHIPIMAGE_ROCM=<folder>, or run "
                            "scripts/setup to install what the system's lacks:${parts}")
      elseif(rocm_RUNTIME)
        message(WARNING "Leaving out the ROCm in ${root}, which lacks:${parts}")
      endif()
    endif()
    set(is_demanded "")
  endforeach()

  set(unknown ${HIPIMAGE_GPUS})
  list(FILTER unknown EXCLUDE REGEX "^sm_")
  foreach(stack IN LISTS HIPIMAGE_STACKS)
    list(REMOVE_ITEM unknown ${HIPIMAGE_${stack}_GPUS})
  endforeach()
  if(unknown)
    message(WARNING "HIPIMAGE_GPUS has `${unknown}`, which no ROCm here builds images for.")
  endif()
  if(NOT HIPIMAGE_STACKS)
    message(FATAL_ERROR "No ROCm here builds for any of AMD's GPUs that is wanted. HIPIMAGE_GPUS, "
                        "if it is set, needs one such as gfx1030.")
  endif()
endblock()

# The compiler of a stack that `hipimage cc` would take for some GPUs.
function(hipimage_compiler_for stack gpus out)
  _hipimage_safest_compiler(compiler HIPIMAGE_ ${stack} ${gpus})
  if(NOT compiler)
    set(compiler ${stack})
  endif()
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()
