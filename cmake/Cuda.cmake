# Finds CUDA and LLVM 22, which build for NVIDIA's GPUs, and sets HIPIMAGE_CUDA_FOUND.
#
# They are the stack `cuda`, with the variables that Stacks.cmake lists. It is not among
# HIPIMAGE_STACKS, since it has no hiprtc and no simulator.

set(HIPIMAGE_NVIDIA AUTO CACHE STRING "Build for NVIDIA GPUs: ON, OFF, or AUTO for where CUDA is found")
set(HIPIMAGE_NVIDIA_TEST_GPUS "" CACHE STRING
    "Tests and benchmarks are built for these (default: this machine's NVIDIA GPUs, or else sm_90)")

# The runtime's kernels are built for these. Each serves the later GPUs of its major version.
set(HIPIMAGE_NVIDIA_GPUS sm_75 sm_80 sm_90 sm_100 sm_110 sm_120)
if(HIPIMAGE_GPUS)
  set(HIPIMAGE_NVIDIA_GPUS ${HIPIMAGE_GPUS})
  list(FILTER HIPIMAGE_NVIDIA_GPUS INCLUDE REGEX "^sm_")
endif()

set(HIPIMAGE_CUDA_FOUND FALSE)

function(_hipimage_toolkit_of ptxas root cudart)
  file(REAL_PATH ${ptxas} ptxas)
  cmake_path(GET ptxas PARENT_PATH bin)
  cmake_path(GET bin PARENT_PATH folder)
  find_file(library libcudart.so.13 PATHS ${folder}/lib64 ${folder}/lib NO_DEFAULT_PATH NO_CACHE)
  set(${root} ${folder} PARENT_SCOPE)
  set(${cudart} ${library} PARENT_SCOPE)
endfunction()

# The first ptxas on the PATH may be another CUDA's, or a script that starts the real one.
function(_hipimage_is_in_toolkit accepted ptxas)
  _hipimage_toolkit_of(${ptxas} root cudart)
  if(NOT cudart OR NOT EXISTS ${root}/include/cuda_runtime.h)
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Gives what is missing, or nothing.
function(_hipimage_find_cuda missing)
  find_program(HIPIMAGE_CLANG22 clang++-22)
  find_program(HIPIMAGE_PTXAS ptxas HINTS ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin
               VALIDATOR _hipimage_is_in_toolkit DOC "ptxas of the CUDA toolkit to build with")
  hipimage_probe_llvm(cuda ${HIPIMAGE_CLANG22})
  set(${missing} "clang-22 and llvm-22-dev" PARENT_SCOPE)
  if(llvm_headers IN_LIST cuda_MISSING)
    return()
  endif()

  set(${missing} "the CUDA 13 toolkit (set CUDA_PATH)" PARENT_SCOPE)
  if(NOT HIPIMAGE_PTXAS)
    return()
  endif()
  _hipimage_toolkit_of(${HIPIMAGE_PTXAS} root cudart)
  if(NOT cudart)
    return()
  endif()
  set(${missing} "" PARENT_SCOPE)
  cmake_path(GET cudart PARENT_PATH library_dir)

  execute_process(COMMAND ${HIPIMAGE_PTXAS} --help OUTPUT_VARIABLE help)
  string(REGEX MATCHALL "'sm_[0-9]+a?'" gpus "${help}")
  string(REPLACE "'" "" gpus "${gpus}")
  list(REMOVE_DUPLICATES gpus)
  list(SORT gpus COMPARE NATURAL)

  _hipimage_publish(cuda cuda CLANG LLVM_MAJOR LLVM_BIN LLVM_CONFIG)
  set(HIPIMAGE_cuda_COMPILERS cuda CACHE INTERNAL "")
  set(HIPIMAGE_cuda_TARGETS ${gpus} CACHE INTERNAL "")
  set(HIPIMAGE_cuda_HIP_MAJOR 6 CACHE INTERNAL "")
  set(HIPIMAGE_cuda_GPUS ${gpus} CACHE INTERNAL "")
  set(HIPIMAGE_cuda_ROOT ${root} CACHE INTERNAL "")
  set(HIPIMAGE_cuda_LIBRARY_DIR ${library_dir} CACHE INTERNAL "")
  set(HIPIMAGE_cuda_INCLUDE_DIR ${HIPIMAGE_INCLUDE_DIR}/hipimage/nvidia CACHE INTERNAL "")
  # clang 22 takes CUDA 13 for 12.9, whose PTX lacks sm_88 and sm_110.
  set(HIPIMAGE_cuda_COMPILE_FLAGS --cuda-path=${root} -Wno-unknown-cuda-version --cuda-feature=+ptx90
      -D__HIP_PLATFORM_NVIDIA__ -idirafter${root}/include -idirafter${root}/include/cccl
      CACHE INTERNAL "")
  set(HIPIMAGE_cuda_LINK_FLAGS ${cudart} -Wl,-rpath,${library_dir} CACHE INTERNAL "")
  set(HIPIMAGE_cuda_NEEDED_FILES ${cudart} ${root}/include/cuda_runtime.h CACHE INTERNAL "")
  set(HIPIMAGE_cuda_REMEDY "Install CUDA 13 there" CACHE INTERNAL "")
  add_library(hipimage_hip_cuda INTERFACE IMPORTED GLOBAL)
  target_include_directories(hipimage_hip_cuda INTERFACE ${HIPIMAGE_cuda_INCLUDE_DIR} ${root}/include
                                                        ${root}/include/cccl)
  target_compile_definitions(hipimage_hip_cuda INTERFACE __HIP_PLATFORM_NVIDIA__)
  target_link_libraries(hipimage_hip_cuda INTERFACE ${cudart})
endfunction()

if(HIPIMAGE_NVIDIA)
  set(missing "one such as sm_90 in HIPIMAGE_GPUS")
  if(HIPIMAGE_NVIDIA_GPUS)
    _hipimage_find_cuda(missing)
  endif()
  if(NOT missing)
    set(HIPIMAGE_CUDA_FOUND TRUE)
    message(STATUS "CUDA in ${HIPIMAGE_cuda_ROOT}, LLVM 22: ${HIPIMAGE_NVIDIA_GPUS}")
  elseif(HIPIMAGE_NVIDIA STREQUAL AUTO)
    message(STATUS "Leaving out NVIDIA's GPUs, which need ${missing}")
  else()
    message(FATAL_ERROR "HIPIMAGE_NVIDIA is on, and needs ${missing}.")
  endif()
endif()

if(HIPIMAGE_CUDA_FOUND AND NOT HIPIMAGE_NVIDIA_TEST_GPUS)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${capabilities}")
  list(TRANSFORM capabilities REPLACE "(.*)\\.(.)" "sm_\\1\\2" OUTPUT_VARIABLE HIPIMAGE_NVIDIA_TEST_GPUS)
  list(REMOVE_DUPLICATES HIPIMAGE_NVIDIA_TEST_GPUS)
  if(failed OR NOT HIPIMAGE_NVIDIA_TEST_GPUS)
    set(HIPIMAGE_NVIDIA_TEST_GPUS sm_90)
  endif()
endif()
