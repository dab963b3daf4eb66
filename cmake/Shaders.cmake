# Compiles GLSL for the programs that run on lavapipe.

find_program(HIPIMAGE_GLSLANG glslangValidator REQUIRED)

# hipimage_add_shader(<target> <source> [NAME n] [DEFINES d...])
# Gives the target a header <n>.h with the SPIR-V in an array. For scene.vert, n is scene.vert and
# the array scene_vert.
function(hipimage_add_shader target source)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "NAME" "DEFINES")
  cmake_path(ABSOLUTE_PATH source)
  if(NOT ARG_NAME)
    cmake_path(GET source FILENAME ARG_NAME)
  endif()
  string(MAKE_C_IDENTIFIER ${ARG_NAME} array)
  list(TRANSFORM ARG_DEFINES PREPEND -D)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/shaders)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${folder}/${ARG_NAME}.h
    COMMAND ${HIPIMAGE_GLSLANG} --quiet -V ${ARG_DEFINES} --vn ${array} -o ${folder}/${ARG_NAME}.h ${source}
    DEPENDS ${source} VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${ARG_NAME}.h)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
