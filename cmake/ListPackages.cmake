# cmake [-DHIPIMAGE_ROCM=<folder>] [-DHIPIMAGE_CONDA_ROCM=<folder>] -P ListPackages.cmake
# Tells scripts/setup what the preferred ROCm lacks, or else the system's. Each line is one of:
#   -- needs PACKAGE...    Debian packages, which may bring more needs to light
#   -- wants PACKAGE...    the same, where the build can do without
#   -- old                 it is whole, but does not run on the newest simulated GPU

cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/Probe.cmake)

hipimage_rocm_folders(folders)
foreach(folder IN LISTS folders)
  set(root ${folder})
  hipimage_probe_rocm(rocm ${root})
  if(rocm_RUNTIME)
    break()
  endif()
endforeach()

function(list_packages verb root rocm)
  set(packages "")
  foreach(part IN LISTS ARGN)
    hipimage_provider(of ${part} ${root} ${rocm})
    if(of_INSTALLER STREQUAL apt)
      list(APPEND packages ${of_PACKAGE})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES packages)
  list(JOIN packages " " packages)
  message(STATUS "${verb} ${packages}")
endfunction()

if(rocm_MISSING)
  list_packages(needs ${root} rocm ${rocm_MISSING})
  return()
endif()
hipimage_endangered_gpus(gpus rocm)
if(gpus)
  hipimage_probe_newer_compiler(newer rocm)
endif()
hipimage_fuzzer_runtime(fuzzer_runtime ${rocm_CLANG})
if(gpus AND NOT newer_CLANG)
  list(GET HIPIMAGE_NEWER_LLVMS 0 newer_LLVM_MAJOR)
  list_packages(wants /usr newer clang lld bundler llvm_headers)
elseif(NOT gfx1201 IN_LIST rocm_RUNTIME_GPUS AND root STREQUAL /usr)
  message(STATUS old)
elseif(NOT fuzzer_runtime AND rocm_LLVM_BIN MATCHES "^/usr/lib/llvm-")
  message(STATUS "wants libclang-rt-${rocm_LLVM_MAJOR}-dev")
endif()
