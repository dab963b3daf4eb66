# Three levels: single passes on IR and assembly for each GPU (lit/), and kernels run on the simulator.

find_package(Python3 COMPONENTS Interpreter)
find_package(Threads REQUIRED)

add_library(dlsym_probe MODULE dlsym_probe.cpp)
target_link_libraries(dlsym_probe PRIVATE ${CMAKE_DL_LIBS})

add_custom_target(hook_tests DEPENDS hipimage_product dlsym_probe)

function(_hipimage_add_lit_tests stack)
  set(major ${HIPIMAGE_${stack}_LLVM_MAJOR})
  set(llvm_bin ${HIPIMAGE_${stack}_LLVM_BIN})
  find_file(lit NAMES lit.py lit PATHS ${llvm_bin} ${llvm_bin}/../build/utils/lit
            NO_DEFAULT_PATH NO_CACHE)
  if(NOT Python3_FOUND OR NOT lit OR NOT EXISTS ${llvm_bin}/FileCheck)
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
  add_dependencies(hook_tests hiprtc_compile_${stack})

  list(JOIN HIPIMAGE_${stack}_COMPILE_FLAGS " " flags)
  list(JOIN HIPIMAGE_${stack}_TARGETS "," gpus)
  list(JOIN HIPIMAGE_WAVE64 " " wave64)
  set(parameters wave64=${wave64}
      llvm_bin=${llvm_bin} clang=${HIPIMAGE_${stack}_CLANG} flags=${flags} gpus=${gpus}
      comgr=${HIPIMAGE_${stack}_COMGR}
      hip_major=${HIPIMAGE_${stack}_HIP_MAJOR} hip_include=${HIPIMAGE_${stack}_INCLUDE_DIR}
      include=${HIPIMAGE_INCLUDE_DIR} host_cxx=${CMAKE_CXX_COMPILER} command=${HIPIMAGE_COMMAND}
      plugin=$<TARGET_FILE:hipimage_plugin_llvm${major}> hook=$<TARGET_FILE:hipimage_hook>
      hiprtc_compile=$<TARGET_FILE:hiprtc_compile_${stack}> dlsym_probe=$<TARGET_FILE:dlsym_probe>
      work=${CMAKE_CURRENT_BINARY_DIR}/${stack})
  get_property(others GLOBAL PROPERTY hipimage_plugin_llvms)
  list(REMOVE_ITEM others ${major})
  foreach(other IN LISTS others)
    list(APPEND parameters other_plugin=$<TARGET_FILE:hipimage_plugin_llvm${other}>)
  endforeach()

  set(libraries ${HIPIMAGE_${stack}_LIBRARY_DIR})
  find_path(comgr_include NAMES amd_comgr/amd_comgr.h amd_comgr.h NO_CACHE NO_DEFAULT_PATH
            PATHS ${libraries}/../include ${HIPIMAGE_${stack}_INCLUDE_DIR})
  if(comgr_include)
    add_executable(comgr_compile_${stack} comgr_compile.cpp)
    target_include_directories(comgr_compile_${stack} SYSTEM PRIVATE ${comgr_include})
    target_link_libraries(comgr_compile_${stack} PRIVATE ${HIPIMAGE_${stack}_COMGR} hipimage_hip_${stack})
    target_compile_options(comgr_compile_${stack} PRIVATE -O0)
    add_dependencies(hook_tests comgr_compile_${stack})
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

# A plugin that belongs to no stack borrows the newest one's headers and device libraries.
list(GET HIPIMAGE_STACKS 0 stack)
get_property(llvms GLOBAL PROPERTY hipimage_plugin_llvms)
foreach(owner IN LISTS HIPIMAGE_STACKS)
  list(REMOVE_ITEM llvms ${HIPIMAGE_${owner}_LLVM_MAJOR})
endforeach()
foreach(major IN LISTS llvms)
  hipimage_probe_llvm(newer /usr/bin/clang++-${major})
  if(newer_MISSING OR NOT EXISTS ${newer_LLVM_BIN}/FileCheck OR NOT lit_${stack})
    hipimage_add_skipped_test(compiler.llvm${major} "needs clang, lld and the tools of LLVM ${major}")
    continue()
  endif()
  hipimage_pair(newer HIPIMAGE_${stack})
  if(major GREATER_EQUAL 23)
    list(APPEND newer_COMPILE_FLAGS --include=${CMAKE_CURRENT_SOURCE_DIR}/lit/Inputs/ocml_declarations.hpp)
  endif()
  list(JOIN newer_COMPILE_FLAGS " " flags)
  add_test(NAME compiler.llvm${major}
           COMMAND ${lit_${stack}} -Dllvm_bin=${newer_LLVM_BIN} -Dclang=${newer_CLANG} "-Dflags=${flags}"
                   -Dplugin=$<TARGET_FILE:hipimage_plugin_llvm${major}>
                   -Dwork=${CMAKE_CURRENT_BINARY_DIR}/llvm${major} -Dinstinct=gfx950
                   ${CMAKE_CURRENT_SOURCE_DIR}/lit/passes ${CMAKE_CURRENT_SOURCE_DIR}/lit/assembly)
endforeach()

add_subdirectory(execution)
add_subdirectory(resources)
