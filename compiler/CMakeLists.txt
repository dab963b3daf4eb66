# For each LLVM major version N among the stacks, lib/hipimage/llvm<N>/ gets:
#   libhipimage_plugin.so          what -fpass-plugin names; checks the version and loads the next
#   libhipimage_plugin_passes.so   the passes, bound to the LLVM of the compiler that loads them

set(pass_sources
    passes/lowering/check_operations.cpp
    passes/lowering/image_instruction.cpp
    passes/lowering/lower_operations.cpp
    passes/merging/group_sample_loops.cpp
    passes/merging/guard_llvm_merging.cpp
    passes/merging/merge_samples.cpp
    passes/merging/merging_scope.cpp
    passes/merging/motion.cpp
    passes/merging/planner.cpp
    passes/merging/read_annotations.cpp
    passes/merging/sample_load.cpp
    passes/merging/value_numbering.cpp
    passes/pass_context.cpp
    passes/pipeline.cpp
    passes/resources/assign_ids.cpp
    passes/resources/embed_table.cpp
    passes/support/flatten.cpp
    passes/resources/kernel_resources.cpp
    passes/resources/trace_resources.cpp
    passes/support/call_graph.cpp
    passes/support/intrinsics.cpp
    passes/support/operations.cpp
    passes/support/target.cpp)

function(_hipimage_llvm_config out llvm_config)
  execute_process(COMMAND ${llvm_config} ${ARGN} OUTPUT_VARIABLE words
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(words UNIX_COMMAND "${words}")
  set(${out} ${words} PARENT_SCOPE)
endfunction()

function(_hipimage_add_llvm major llvm_config)
  set(llvm llvm${major})
  set(folder ${HIPIMAGE_LIB_DIR}/${llvm})
  _hipimage_llvm_config(include_dir ${llvm_config} --includedir)
  if(NOT EXISTS ${include_dir}/llvm/IR/Module.h)
    message(FATAL_ERROR "LLVM ${major}'s headers are not in ${include_dir}. Run scripts/setup, or "
                        "install llvm-${major}-dev (rocm-llvm-dev with AMD's packages).")
  endif()

  # Nearly all of the build time goes on LLVM's headers, and nearly all of the run time in LLVM.
  add_library(hipimage_${llvm} INTERFACE)
  target_include_directories(hipimage_${llvm} SYSTEM INTERFACE ${include_dir})
  target_include_directories(hipimage_${llvm} INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}
                                                        ${HIPIMAGE_INCLUDE_DIR})
  target_compile_options(hipimage_${llvm} INTERFACE -fno-rtti -fno-exceptions
                                                    $<$<NOT:$<CONFIG:Debug>>:-O1>)

  add_library(hipimage_pass_objects_${llvm} OBJECT ${pass_sources})
  target_link_libraries(hipimage_pass_objects_${llvm} PUBLIC hipimage_${llvm})
  set_target_properties(hipimage_pass_objects_${llvm} PROPERTIES UNITY_BUILD ON
                                                                 UNITY_BUILD_BATCH_SIZE 0)

  add_library(hipimage_plugin_passes_${llvm} MODULE plugin/register_passes.cpp)
  target_link_libraries(hipimage_plugin_passes_${llvm} PRIVATE hipimage_pass_objects_${llvm})
  set_target_properties(hipimage_plugin_passes_${llvm} PROPERTIES
                        OUTPUT_NAME hipimage_plugin_passes LIBRARY_OUTPUT_DIRECTORY ${folder})

  # Relinked with the passes, so that whatever depends on the plugin's file is rebuilt with them.
  add_library(hipimage_plugin_${llvm} MODULE plugin/plugin.cpp)
  target_link_libraries(hipimage_plugin_${llvm} PRIVATE hipimage_${llvm} ${CMAKE_DL_LIBS})
  target_compile_definitions(hipimage_plugin_${llvm} PRIVATE
      LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1 HIPIMAGE_VERSION="${PROJECT_VERSION}"
      HIPIMAGE_PLUGIN_PASSES="$<TARGET_FILE_NAME:hipimage_plugin_passes_${llvm}>")
  add_dependencies(hipimage_plugin_${llvm} hipimage_plugin_passes_${llvm})
  set_target_properties(hipimage_plugin_${llvm} PROPERTIES
                        OUTPUT_NAME hipimage_plugin LIBRARY_OUTPUT_DIRECTORY ${folder}
                        LINK_DEPENDS $<TARGET_FILE:hipimage_plugin_passes_${llvm}>)
  add_dependencies(hipimage_product hipimage_plugin_${llvm})
endfunction()

foreach(stack IN LISTS HIPIMAGE_STACKS)
  if(NOT TARGET hipimage_plugin_llvm${HIPIMAGE_${stack}_LLVM_MAJOR})
    _hipimage_add_llvm(${HIPIMAGE_${stack}_LLVM_MAJOR} ${HIPIMAGE_${stack}_LLVM_CONFIG})
  endif()
endforeach()
