# For each LLVM major version N among the stacks, lib/hipimage/llvm<N>/ gets:
#   libhipimage_plugin.so          what -fpass-plugin names; checks the version and loads the next
#   libhipimage_plugin_passes.so   the passes, bound to the LLVM of the compiler that loads them
#   libhipimage_passes.so          the passes with a hidden LLVM of their own, for the hook
#   stamp.h                        changes with the plugin; users' sources include it
#   include/opencl-c-base.h        that clang's own, for OpenCL C under the hook

set(pass_sources
    passes/analysis/buffer_accesses.cpp
    passes/analysis/condense.cpp
    passes/analysis/entry_values.cpp
    passes/analysis/kernel_resources.cpp
    passes/analysis/load_proofs.cpp
    passes/analysis/merging_scope.cpp
    passes/analysis/motion.cpp
    passes/analysis/register_pressure.cpp
    passes/analysis/slice.cpp
    passes/analysis/source_order.cpp
    passes/analysis/summaries.cpp
    passes/analysis/trace_resources.cpp
    passes/analysis/uniformity.cpp
    passes/analysis/used_elements.cpp
    passes/analysis/value_numbering.cpp
    passes/checked/bound_stack.cpp
    passes/checked/name_places.cpp
    passes/lowering/check_operations.cpp
    passes/lowering/counter_update.cpp
    passes/lowering/guard_half_reads.cpp
    passes/lowering/guard_mixed_precision.cpp
    passes/lowering/guard_nearest_samples.cpp
    passes/lowering/image_instruction.cpp
    passes/lowering/keep_float_rules.cpp
    passes/lowering/limit_stack_alignment.cpp
    passes/lowering/lower_operations.cpp
    passes/lowering/verify_instructions.cpp
    passes/merging/explain_unmerged.cpp
    passes/merging/group_sample_loops.cpp
    passes/merging/guard_llvm_merging.cpp
    passes/merging/keep_loaded_samples.cpp
    passes/merging/merge_samples.cpp
    passes/merging/planner.cpp
    passes/merging/read_annotations.cpp
    passes/merging/reserve_sample_loops.cpp
    passes/merging/sample_load.cpp
    passes/merging/share_sample_loads.cpp
    passes/opencl/adopt_opencl.cpp
    passes/pass_context.cpp
    passes/pipeline.cpp
    passes/pointers/classify_pointers.cpp
    passes/pointers/table_usage.cpp
    passes/reads/hoist_queries.cpp
    passes/reads/shrink_channels.cpp
    passes/resources/assign_ids.cpp
    passes/resources/copy_arguments.cpp
    passes/resources/embed_table.cpp
    passes/resources/forward_arguments.cpp
    passes/resources/inline_sampler_ids.cpp
    passes/resources/print_resources.cpp
    passes/resources/scalarize_descriptors.cpp
    passes/software/gather_arguments.cpp
    passes/software/lower_markers.cpp
    passes/software/region_copier.cpp
    passes/software/short_reads.cpp
    passes/software/version_accesses.cpp
    passes/support/call_graph.cpp
    passes/support/flatten.cpp
    passes/support/image_calls.cpp
    passes/support/intrinsics.cpp
    passes/support/markers.cpp
    passes/support/operations.cpp
    passes/support/remarks.cpp
    passes/support/target.cpp)

function(_hipimage_llvm_config out llvm_config)
  execute_process(COMMAND ${llvm_config} ${ARGN} OUTPUT_VARIABLE words
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(words UNIX_COMMAND "${words}")
  set(${out} ${words} PARENT_SCOPE)
endfunction()

# The system's libstdc++ must not be loaded on our account, since ROCm may bring a newer one of the
# same name.
function(_hipimage_seal target version_script)
  hipimage_export_only(${target} ${version_script})
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--no-undefined,--as-needed,--gc-sections)
endfunction()

function(_hipimage_add_plugin major llvm_config)
  set(llvm llvm${major})
  set(folder ${HIPIMAGE_LIB_DIR}/${llvm})
  _hipimage_llvm_config(include_dir ${llvm_config} --includedir)

  # Nearly all of the build time goes on LLVM's headers, and nearly all of the run time in LLVM.
  add_library(hipimage_${llvm} INTERFACE)
  target_include_directories(hipimage_${llvm} SYSTEM INTERFACE ${include_dir})
  target_include_directories(hipimage_${llvm} INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}
                                                        ${HIPIMAGE_INCLUDE_DIR})
  target_compile_options(hipimage_${llvm} INTERFACE -fno-rtti -fno-exceptions
                                                    $<$<NOT:$<CONFIG:Debug>>:-O1>)

  add_library(hipimage_pass_objects_${llvm} OBJECT ${pass_sources})
  target_link_libraries(hipimage_pass_objects_${llvm} PUBLIC hipimage_${llvm})
  set_target_properties(hipimage_pass_objects_${llvm} PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")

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
  hipimage_export_only(hipimage_plugin_${llvm} plugin/plugin.map)
  add_dependencies(hipimage_plugin_${llvm} hipimage_plugin_passes_${llvm})
  set_target_properties(hipimage_plugin_${llvm} PROPERTIES
                        OUTPUT_NAME hipimage_plugin LIBRARY_OUTPUT_DIRECTORY ${folder})
  set_property(TARGET hipimage_plugin_${llvm} APPEND PROPERTY
               LINK_DEPENDS $<TARGET_FILE:hipimage_plugin_passes_${llvm}>)
  add_custom_command(TARGET hipimage_plugin_${llvm} POST_BUILD BYPRODUCTS ${folder}/stamp.h VERBATIM
      COMMAND ${CMAKE_COMMAND} -DPLUGIN=$<TARGET_FILE:hipimage_plugin_${llvm}>
              -DPASSES=$<TARGET_FILE:hipimage_plugin_passes_${llvm}> -DSTAMP=${folder}/stamp.h
              -P ${PROJECT_SOURCE_DIR}/cmake/StampPlugin.cmake)
  set_property(GLOBAL APPEND PROPERTY hipimage_plugin_llvms ${major})
endfunction()

function(_hipimage_add_hook_passes major llvm_config)
  set(llvm llvm${major})
  set(folder ${HIPIMAGE_LIB_DIR}/${llvm})
  # Two shared copies of one LLVM abort a process at exit, and comgr's may be either kind.
  set(components --link-static bitreader bitwriter scalaropts)
  _hipimage_llvm_config(archives ${llvm_config} --libfiles ${components})
  _hipimage_llvm_config(system_libraries ${llvm_config} --system-libs ${components})
  list(FILTER system_libraries EXCLUDE REGEX "z3|xml2")
  add_library(hipimage_passes_${llvm} MODULE hook/bitcode_passes.cpp)
  target_link_libraries(hipimage_passes_${llvm} PRIVATE hipimage_pass_objects_${llvm} ${archives}
                                                        ${system_libraries})
  _hipimage_seal(hipimage_passes_${llvm} hook/passes.map)
  set_target_properties(hipimage_passes_${llvm} PROPERTIES OUTPUT_NAME hipimage_passes
                                                           LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(hipimage_hook hipimage_passes_${llvm})
endfunction()

add_library(hipimage_hook_objects OBJECT hook/comgr.cpp hook/detection.cpp hook/drop_in.cpp
                                         hook/installation.cpp hook/interpose.cpp hook/split_actions.cpp)
target_include_directories(hipimage_hook_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(hipimage_hook_objects PUBLIC
                           HIPIMAGE_RUNTIME_SONAME="libhipimage.so.${PROJECT_VERSION_MAJOR}")
target_compile_options(hipimage_hook_objects PUBLIC $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_link_libraries(hipimage_hook_objects PUBLIC ${CMAKE_DL_LIBS})

# The drop-in's library holds the hook, since a dependency's dlsym would come after the C library's.
add_library(hipimage_hook SHARED)
add_library(hipimage_drop_in SHARED hook/stand_ins.cpp)
target_include_directories(hipimage_drop_in PRIVATE ${HIPIMAGE_INCLUDE_DIR})
foreach(name hook drop_in)
  target_link_libraries(hipimage_${name} PRIVATE hipimage_hook_objects)
  _hipimage_seal(hipimage_${name} hook/${name}.map)
  hipimage_place_library(hipimage_${name} .)
  add_dependencies(hipimage_product hipimage_${name})
endforeach()

foreach(stack IN LISTS HIPIMAGE_STACKS)
  set(major ${HIPIMAGE_${stack}_LLVM_MAJOR})
  if(NOT TARGET hipimage_plugin_llvm${major})
    _hipimage_add_plugin(${major} ${HIPIMAGE_${stack}_LLVM_CONFIG})
    _hipimage_add_hook_passes(${major} ${HIPIMAGE_${stack}_LLVM_CONFIG})
    execute_process(COMMAND ${HIPIMAGE_${stack}_CLANG} -print-resource-dir OUTPUT_VARIABLE resources
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(COPY ${resources}/include/opencl-c-base.h
         DESTINATION ${HIPIMAGE_LIB_DIR}/llvm${major}/include)
  endif()
endforeach()

# Plugins for the system's newer clangs. One may stand in for a stack's own, or build for NVIDIA.
foreach(major IN LISTS HIPIMAGE_NEWER_LLVMS)
  hipimage_probe_llvm(newer /usr/bin/clang++-${major})
  if(NOT TARGET hipimage_plugin_llvm${major} AND NOT llvm_headers IN_LIST newer_MISSING)
    _hipimage_add_plugin(${major} ${newer_LLVM_CONFIG})
  endif()
endforeach()
foreach(stack IN LISTS HIPIMAGE_STACKS)
  foreach(compiler IN LISTS HIPIMAGE_${stack}_COMPILERS)
    add_dependencies(hipimage_product hipimage_plugin_llvm${HIPIMAGE_${compiler}_LLVM_MAJOR})
  endforeach()
endforeach()
if(HIPIMAGE_CUDA_FOUND)
  if(NOT TARGET hipimage_plugin_llvm22)
    _hipimage_add_plugin(22 ${HIPIMAGE_cuda_LLVM_CONFIG})
  endif()
  add_dependencies(hipimage_product hipimage_plugin_llvm22)
endif()
