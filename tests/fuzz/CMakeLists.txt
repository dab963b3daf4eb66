# A libFuzzer program for each group of parsers. The tests run each briefly, and scripts/fuzz longer.

set(targets code hook simulator)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)

find_package(Python3 COMPONENTS Interpreter)
list(GET HIPIMAGE_STACKS 0 stack)
set(clang ${HIPIMAGE_${stack}_CLANG})
set(objdump ${HIPIMAGE_${stack}_LLVM_BIN}/llvm-objdump)
hipimage_fuzzer_runtime(runtime ${clang})
if(NOT runtime OR NOT EXISTS ${objdump} OR NOT Python3_FOUND)
  foreach(name IN LISTS targets)
    hipimage_add_skipped_test(fuzz.${name} "needs libFuzzer for ${clang}, llvm-objdump and python3")
  endforeach()
  return()
endif()

list(GET HIPIMAGE_${stack}_GPUS -1 gpu)
set(built "")
function(build_seed name)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
  hipimage_compile_hip(${file} seed.hip STACK ${stack} GPUS ${gpu} OPTIONS ${ARGN})
  set(built ${built} ${file} PARENT_SCOPE)
endfunction()
build_seed(bare.co --cuda-device-only --no-gpu-bundle-output)
if(HIPIMAGE_${stack}_LLVM_MAJOR GREATER_EQUAL 18)
  build_seed(host.o --offload-compress)
endif()
if(HIPIMAGE_CUDA_FOUND)
  list(APPEND built ${CMAKE_CURRENT_BINARY_DIR}/seed.cubin)
  hipimage_compile_hip(${CMAKE_CURRENT_BINARY_DIR}/seed.cubin seed.hip STACK cuda GPUS sm_90
                       OPTIONS --cuda-device-only)
endif()
add_custom_command(
  OUTPUT seeds.made
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/make_seeds.py --output seeds
          --objdump ${objdump}
          --builtins ${PROJECT_BINARY_DIR}/runtime/${stack}/builtins.co ${built}
  COMMAND ${CMAKE_COMMAND} -E touch seeds.made
  DEPENDS make_seeds.py ${built} hipimage_runtime_${stack} VERBATIM)
add_custom_target(fuzzers ALL DEPENDS seeds.made)

# add_fuzzer(<name> FOLDER f SOURCES s... [OPTIONS o...] [LIBRARIES l...])
# SOURCES, relative to FOLDER, are built again with the sanitizers, as one unit and by a compiler
# that CMake does not know.
function(add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "FOLDER" "SOURCES;OPTIONS;LIBRARIES")
  set(folder ${PROJECT_SOURCE_DIR}/${ARG_FOLDER})
  set(program ${CMAKE_CURRENT_BINARY_DIR}/fuzz_${name})
  list(TRANSFORM ARG_SOURCES REPLACE ".+" "#include \"\\0\"\n")
  string(CONCAT unit ${ARG_SOURCES})
  file(CONFIGURE OUTPUT ${program}_parts.cpp CONTENT "${unit}")
  set(objects "")
  foreach(source IN ITEMS ${program}_parts.cpp ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp)
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${stem}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} -std=c++17 -gline-tables-only
              -D_GLIBCXX_ASSERTIONS ${sanitizers} ${ARG_OPTIONS} -I${folder} -I${HIPIMAGE_INCLUDE_DIR}
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} DEPFILE ${object}.d VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  add_custom_command(
    OUTPUT ${program}
    COMMAND ${clang} ${sanitizers} ${objects} ${ARG_LIBRARIES} -o ${program}
    DEPENDS ${objects} VERBATIM)
  add_custom_target(${name}_fuzzer DEPENDS ${program})
  add_dependencies(fuzzers ${name}_fuzzer)

  # Never built: it tells scripts/lint how to read the source.
  add_library(${name}_fuzzer_source OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  target_include_directories(${name}_fuzzer_source PRIVATE ${folder} ${HIPIMAGE_INCLUDE_DIR})

  add_test(NAME fuzz.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${program} seeds/${name} -seed=1 -runs=4000)
endfunction()

get_target_property(sources hipimage_code SOURCES)
list(TRANSFORM sources REPLACE "^src/" "")
add_fuzzer(code FOLDER runtime/src SOURCES ${sources} OPTIONS -O1 LIBRARIES -lz -lzstd)

add_fuzzer(hook FOLDER compiler SOURCES hook/detection.cpp OPTIONS -O1)

# What runs the instructions is never reached, so it comes from the ordinary library.
get_target_property(sources hipimage_sim_gpu SOURCES)
list(FILTER sources INCLUDE REGEX "^isa/|^common/|kernel_name")
list(FILTER sources EXCLUDE REGEX "disassembler|vector_(compare|convert|float|functions|integer)")
add_fuzzer(simulator FOLDER simulator SOURCES ${sources} OPTIONS -O0
           LIBRARIES $<TARGET_FILE:hipimage_sim_gpu>)
