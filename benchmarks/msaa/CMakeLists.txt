# For this machine's GPUs, and for the simulated ones that have image_msaa_load, if any.
hipimage_installed_gpus(${stack} gpus)
hipimage_keep_texture_gpus(gpus)
set(merging_gpus ${HIPIMAGE_SAMPLE_GPUS})
list(FILTER merging_gpus INCLUDE REGEX "gfx115|gfx12")
list(APPEND gpus ${merging_gpus})
if(NOT merging_gpus)
  list(APPEND gpus gfx1030)
endif()
list(REMOVE_DUPLICATES gpus)

# Every contender has the same compiler.
hipimage_compiler_for(${stack} "${gpus}" compiler)
set(with STACK ${stack} COMPILER ${compiler})
set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(bare --cuda-device-only -DBARE -I${HIPIMAGE_INCLUDE_DIR})
set(code ${folder}/ours.co ${folder}/off.co ${folder}/stock.co ${folder}/fixed.co)
hipimage_compile_hip(${folder}/ours.co kernels.hip ${with} GPUS ${gpus} OPTIONS --cuda-device-only)
hipimage_compile_hip(${folder}/off.co kernels.hip ${with} GPUS ${gpus}
                     OPTIONS --cuda-device-only -DHIPIMAGE_DISABLE_MERGING)
hipimage_compile_hip(${folder}/stock.co kernels.hip STOCK ${with} GPUS ${gpus} OPTIONS ${bare})
hipimage_compile_hip(${folder}/fixed.co kernels.hip STOCK ${with} GPUS ${gpus} OPTIONS ${bare} -DFIXED_COUNT)
if(merging_gpus)
  hipimage_compile_hip(${folder}/hand.co kernels.hip STOCK ${with} GPUS ${merging_gpus}
                       OPTIONS ${bare} -DBY_HAND)
  list(APPEND code ${folder}/hand.co)
endif()

# Host code, but HIP 5's vector arithmetic needs clang.
foreach(name IN ITEMS frame job)
  hipimage_compile_hip(${folder}/${name}.o ${name}.hip STOCK STACK ${stack} GPUS ${gpus}
                       OPTIONS --cuda-host-only -Xclang -cuid=${name} LIBRARIES benchmark_harness)
  list(APPEND code ${folder}/${name}.o)
endforeach()

hipimage_add_benchmark(msaa_suite SOURCES msaa_suite.cpp report.cpp ${code}
                       TEST_OPTIONS --chart=${folder}/chart.svg)
target_compile_definitions(msaa_suite PRIVATE
  CODE_FOLDER="${folder}" STOCK_NAME="LLVM ${HIPIMAGE_${compiler}_LLVM_MAJOR}")
add_test(NAME benchmarks.msaa_suite.timed
         COMMAND msaa_suite --timed --all-figures --size=70x9 "--benchmark_filter=4 samples/(box|depth)")
if(gfx1151 IN_LIST gpus)
  add_test(NAME benchmarks.msaa_suite.gfx1151
           COMMAND ${HIPIMAGE_COMMAND} run --sim gfx1151 -- $<TARGET_FILE:msaa_suite>)
endif()
