# Three levels: single passes on IR and assembly for each GPU (lit/), and kernels run on the simulator.

find_package(Python3 COMPONENTS Interpreter)
find_package(Threads REQUIRED)

add_library(dlsym_probe MODULE dlsym_probe.cpp)
target_link_libraries(dlsym_probe PRIVATE ${CMAKE_DL_LIBS})

function(_hipimage_add_lit_tests stack)
  set(major ${HIPIMAGE_${stack}_LLVM_MAJOR})
  execute_process(COMMAND ${HIPIMAGE_${stack}_LLVM_CONFIG} --bindir OUTPUT_VARIABLE llvm_bin
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(lit ${llvm_bin}/../build/utils/lit/lit.py)
  if(NOT Python3_FOUND OR NOT EXISTS ${lit} OR NOT EXISTS ${llvm_bin}/FileCheck)
    hipimage_add_skipped_test(compiler.lit.${stack} "needs lit and FileCheck of LLVM ${major}")
    return()
  endif()
  if("${PROJECT_SOURCE_DIR}${PROJECT_BINARY_DIR}" MATCHES " ")
    hipimage_add_skipped_test(compiler.lit.${stack} "lit cannot run in a path with a space")
    return()
  endif()

  add_executable(hiprtc_compile_${stack} hiprtc_compile.cpp)
  target_link_libraries(hiprtc_compile_${stack} PRIVATE hipimage_hip_${stack} Threads::Threads)
  target_compile_options(hiprtc_compile_${stack} PRIVATE -O0)

  list(JOIN HIPIMAGE_${stack}_COMPILE_FLAGS " " flags)
  list(JOIN HIPIMAGE_${stack}_GPUS "," gpus)
  set(parameters
      llvm_bin=${llvm_bin} clang=${HIPIMAGE_${stack}_CLANG} flags=${flags} gpus=${gpus}
      hip_major=${HIPIMAGE_${stack}_HIP_MAJOR} hip_include=${HIPIMAGE_${stack}_INCLUDE_DIR}
      include=${HIPIMAGE_INCLUDE_DIR} host_cxx=${CMAKE_CXX_COMPILER} command=${HIPIMAGE_COMMAND}
      plugin=$<TARGET_FILE:hipimage_plugin_llvm${major}> hook=$<TARGET_FILE:hipimage_hook>
      hiprtc_compile=$<TARGET_FILE:hiprtc_compile_${stack}> dlsym_probe=$<TARGET_FILE:dlsym_probe>
      work=${CMAKE_CURRENT_BINARY_DIR}/${stack})
  foreach(other IN LISTS HIPIMAGE_STACKS)
    if(NOT HIPIMAGE_${other}_LLVM_MAJOR EQUAL major)
      list(APPEND parameters
           other_plugin=$<TARGET_FILE:hipimage_plugin_llvm${HIPIMAGE_${other}_LLVM_MAJOR}>)
    endif()
  endforeach()

  set(libraries ${HIPIMAGE_${stack}_LIBRARY_DIR})
  find_path(comgr_include NAMES amd_comgr/amd_comgr.h amd_comgr.h NO_CACHE NO_DEFAULT_PATH
            PATHS ${libraries}/../include ${HIPIMAGE_${stack}_INCLUDE_DIR})
  if(comgr_include AND EXISTS ${libraries}/libamd_comgr.so)
    add_executable(comgr_compile_${stack} comgr_compile.cpp)
    target_include_directories(comgr_compile_${stack} SYSTEM PRIVATE ${comgr_include})
    target_link_libraries(comgr_compile_${stack} PRIVATE ${libraries}/libamd_comgr.so
                                                         hipimage_hip_${stack})
    target_compile_options(comgr_compile_${stack} PRIVATE -O0)
    list(APPEND parameters comgr_compile=$<TARGET_FILE:comgr_compile_${stack}>)
  endif()

  list(TRANSFORM parameters PREPEND -D)
  set(lit_${stack} Python3::Interpreter ${lit} -j1 --verbose ${parameters} PARENT_SCOPE)
  foreach(folder IN ITEMS passes assembly errors hook linking)
    add_test(NAME compiler.${folder}.${stack}
             COMMAND Python3::Interpreter ${lit} -j1 --verbose --show-unsupported ${parameters}
                     ${CMAKE_CURRENT_SOURCE_DIR}/lit/${folder})
  endforeach()
endfunction()

foreach(stack IN LISTS HIPIMAGE_STACKS)
  _hipimage_add_lit_tests(${stack})
endforeach()

# LLVM 22 belongs to no stack, so it borrows the newest one's headers and device libraries.
list(GET HIPIMAGE_STACKS 0 stack)
find_program(HIPIMAGE_CLANG22 clang++-22)
if(TARGET hipimage_plugin_llvm22 AND HIPIMAGE_CLANG22)
  execute_process(COMMAND ${HIPIMAGE_LLVM22_CONFIG} --bindir OUTPUT_VARIABLE llvm_bin
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(llvm_bin AND EXISTS ${llvm_bin}/FileCheck AND lit_${stack})
  list(JOIN HIPIMAGE_${stack}_COMPILE_FLAGS " " flags)
  add_test(NAME compiler.llvm22
           COMMAND ${lit_${stack}} -Dllvm_bin=${llvm_bin} -Dclang=${HIPIMAGE_CLANG22}
                   "-Dflags=${flags} -w -D__AMDGCN_WAVEFRONT_SIZE=32"
                   -Dplugin=$<TARGET_FILE:hipimage_plugin_llvm22>
                   -Dwork=${CMAKE_CURRENT_BINARY_DIR}/llvm22 -Dinstinct=gfx950
                   ${CMAKE_CURRENT_SOURCE_DIR}/lit/passes
                   ${CMAKE_CURRENT_SOURCE_DIR}/lit/assembly/resources.hip
                   ${CMAKE_CURRENT_SOURCE_DIR}/lit/assembly/software.hip
                   ${CMAKE_CURRENT_SOURCE_DIR}/lit/assembly/merging.hip)
else()
  hipimage_add_skipped_test(compiler.llvm22 "needs clang-22, llvm-22-dev and llvm-22-tools")
endif()

add_subdirectory(execution)
add_subdirectory(resources)
