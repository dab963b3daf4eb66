# Checks that the preloaded simulator leaves other programs alone.
# Variables: LIBRARY, READELF, STATS

execute_process(COMMAND ${READELF} --dynamic --dyn-syms --wide ${LIBRARY} OUTPUT_VARIABLE elf
                COMMAND_ERROR_IS_FATAL ANY)
if(elf MATCHES "NEEDED[^\n]*(libstdc|libLLVM|libgcc_s|libhsa|libamd)")
  message(FATAL_ERROR "It would load ${CMAKE_MATCH_1} ahead of the program's own")
endif()
if(elf MATCHES "[0-9] (_Z[A-Za-z0-9_]*)")
  message(FATAL_ERROR "It exports the C++ symbol ${CMAKE_MATCH_1}")
endif()

file(WRITE ${STATS} "earlier")
cmake_path(GET STATS PARENT_PATH folder)
execute_process(COMMAND ${CMAKE_COMMAND} -E env LD_PRELOAD=${LIBRARY} HIPIMAGE_SIM_GPU=gfx1030
                        HIPIMAGE_SIM_STATS=${STATS} sh -c "ls '${folder}' && cat '${STATS}'"
                OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "inert\\.json.*earlier$")
  message(FATAL_ERROR "A shell under the simulator printed: ${output}")
endif()
