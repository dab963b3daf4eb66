# Builds HIP sources with a chosen stack's compiler. CMake's own HIP language allows only one.

# The option that makes a stock texture program use our images.
set(HIPIMAGE_DROP_IN --include=hipimage/drop_in.hpp)

# Device code for several GPUs is compiled for each apart: with the compiler that is right for it,
# in parallel, and cached alone.
function(_hipimage_join_device_code output source stack gpus)
  set(parts "")
  foreach(gpu IN LISTS gpus)
    hipimage_compile_hip(${output}.${gpu} ${source} ${ARGN} GPUS ${gpu} OPTIONS --no-gpu-bundle-output)
    list(APPEND parts ${output}.${gpu})
  endforeach()
  if(stack STREQUAL cuda)
    list(TRANSFORM parts REPLACE "^.*sm_([0-9a]+)$" "--image3=kind=elf,sm=\\1,file=\\0" OUTPUT_VARIABLE inputs)
    set(join ${HIPIMAGE_cuda_ROOT}/bin/fatbinary -64 --compress=false --create ${output} ${inputs})
  else()
    list(TRANSFORM parts PREPEND -input= OUTPUT_VARIABLE inputs)
    list(JOIN gpus ,hipv4-amdgcn-amd-amdhsa-- targets)
    set(join ${HIPIMAGE_${stack}_LLVM_BIN}/clang-offload-bundler -type=o -bundle-align=4096
             -targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--${targets}
             -input=/dev/null ${inputs} -output=${output})
  endif()
  add_custom_command(OUTPUT ${output} COMMAND ${join} DEPENDS ${parts} VERBATIM)
endfunction()

# hipimage_compile_hip(<output> <source> STACK s GPUS g... [STOCK] [COMPILER c] [OPTIONS o...]
#                      [LIBRARIES t...] [DEPENDS f...])
# STOCK leaves out our plugin and headers. The compiler is by default that of `hipimage cc`.
# LIBRARIES lend their include folders and definitions.
function(hipimage_compile_hip output source)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "STOCK" "STACK;COMPILER" "GPUS;OPTIONS;LIBRARIES;DEPENDS")
  cmake_path(ABSOLUTE_PATH source)
  if(ARG_GPUS MATCHES ";" AND --cuda-device-only IN_LIST ARG_OPTIONS)
    list(REMOVE_ITEM ARGN GPUS ${ARG_GPUS})
    _hipimage_join_device_code(${output} ${source} ${ARG_STACK} "${ARG_GPUS}" ${ARGN})
    return()
  endif()
  set(compiler ${ARG_COMPILER})
  if(NOT compiler)
    hipimage_compiler_for(${ARG_STACK} "${ARG_GPUS}" compiler)
  endif()
  set(language -x hip)
  if(ARG_STACK STREQUAL cuda)
    set(language -x cuda -isystem${HIPIMAGE_cuda_INCLUDE_DIR})
    list(REMOVE_ITEM ARG_OPTIONS --no-gpu-bundle-output)
  endif()
  list(TRANSFORM ARG_GPUS PREPEND --offload-arch=)
  set(flags ${language} -std=c++17 -O3 -fPIC ${HIPIMAGE_WARNINGS}
            ${HIPIMAGE_${compiler}_COMPILE_FLAGS} ${ARG_GPUS})
  if(NOT ARG_STOCK)
    set(llvm llvm${HIPIMAGE_${compiler}_LLVM_MAJOR})
    list(APPEND flags -I${HIPIMAGE_INCLUDE_DIR} --include=${HIPIMAGE_LIB_DIR}/${llvm}/stamp.h
                      -fpass-plugin=${HIPIMAGE_LIB_DIR}/${llvm}/libhipimage_plugin.so)
    list(APPEND ARG_DEPENDS hipimage_plugin_${llvm})
    # The benchmarks count the instructions of normal code.
    file(RELATIVE_PATH own_path ${PROJECT_SOURCE_DIR} ${source})
    if(HIPIMAGE_CHECKED AND NOT own_path MATCHES "^(runtime|benchmarks)/")
      list(APPEND flags -DHIPIMAGE_CHECKED -gline-tables-only)
    endif()
  endif()
  foreach(library IN LISTS ARG_LIBRARIES)
    if(TARGET ${library})
      # Naming /usr/include would break the standard library's #include_next.
      set(folders "$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>")
      set(folders "$<FILTER:${folders},EXCLUDE,^/usr/include$>")
      set(macros "$<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>")
      list(APPEND flags "$<$<BOOL:${folders}>:-I$<JOIN:${folders},$<SEMICOLON>-I>>"
                        "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>")
    endif()
  endforeach()
  list(APPEND flags ${ARG_OPTIONS})
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  # With relative paths, a compiler cache knows the command in another checkout too.
  file(RELATIVE_PATH checkout ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/CMakeLists.txt)
  cmake_path(REMOVE_FILENAME checkout)
  set(compile ${flags} -c ${source} -o ${output})
  string(REPLACE ${PROJECT_BINARY_DIR}/ ./ compile "${compile}")
  string(REPLACE ${PROJECT_SOURCE_DIR}/ ./${checkout} compile "${compile}")
  # The headers are listed in a step of their own, since from version 21 on clang ignores -MD for
  # device code, and a cache would not restore the list that this other way gives.
  string(REPLACE " " "\\ " target ${output})
  set(clang ${HIPIMAGE_${compiler}_CLANG})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${clang} ${flags} -w -E ${source} -o /dev/null -Xclang -sys-header-deps
            -Xclang -dependency-file -Xclang ${output}.d -Xclang -MT -Xclang ${target}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} "${compile}"
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    DEPENDS ${source} ${ARG_DEPENDS}
    DEPFILE ${output}.d
    COMMAND_EXPAND_LISTS VERBATIM)
  # These sources are absent from compile_commands.json, so scripts/lint reads their flags here.
  string(MD5 key ${source})
  get_property(listed GLOBAL PROPERTY hipimage_listed_${key})
  if(NOT listed)
    set_property(GLOBAL PROPERTY hipimage_listed_${key} TRUE)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/hip_flags/${key}.txt
         CONTENT "${source}\n$<JOIN:${flags},\n>\n")
  endif()
endfunction()

# hipimage_add_hip_program(<target> STACK s GPUS g... SOURCES f... [STOCK] [OPTIONS o...]
#                          [LIBRARIES l...])
# Sources that end in .hip go through the stack's compiler, the rest through the host's.
function(hipimage_add_hip_program target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "STOCK" "STACK" "GPUS;SOURCES;OPTIONS;LIBRARIES")
  add_executable(${target})
  set(stock "")
  if(ARG_STOCK)
    set(stock STOCK)
    target_link_libraries(${target} PRIVATE hipimage_hip_${ARG_STACK})
  else()
    target_link_libraries(${target} PRIVATE hipimage_runtime_${ARG_STACK})
  endif()
  foreach(source IN LISTS ARG_SOURCES)
    if(source MATCHES "\\.hip$")
      cmake_path(GET source FILENAME name)
      set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}.objects/${name}.o)
      hipimage_compile_hip(${object} ${source} STACK ${ARG_STACK} GPUS ${ARG_GPUS} ${stock}
                           OPTIONS ${ARG_OPTIONS} LIBRARIES ${ARG_LIBRARIES})
      set(source ${object})
    endif()
    target_sources(${target} PRIVATE ${source})
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES})
endfunction()
