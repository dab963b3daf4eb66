list(GET HIPIMAGE_STACKS 0 stack)
list(GET HIPIMAGE_${stack}_GPUS -1 gpu)
set(compile ${CMAKE_CURRENT_SOURCE_DIR}/compile_examples.py ${HIPIMAGE_COMMAND} ${gpu})

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/samples/*.md)
add_test(NAME docs.examples COMMAND ${compile} ${PROJECT_SOURCE_DIR}/README.md ${pages}
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME docs.links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py ${PROJECT_SOURCE_DIR}/README.md ${pages})

# The build folder has the layout of an installed tree.
hipimage_stack_for_gpu(gfx942 for_instinct)
hipimage_stack_for_gpu(gfx1201 for_radeon)
foreach(guide IN ITEMS data debug port resolve)
  if(for_instinct AND for_radeon)
    add_test(NAME docs.guide.${guide} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/follow_guide.py ${PROJECT_BINARY_DIR}
                                              ${PROJECT_SOURCE_DIR}/docs/guides/${guide}.md)
  else()
    hipimage_add_skipped_test(docs.guide.${guide} "no ROCm here builds for gfx942 and gfx1201")
  endif()
endforeach()

add_test(NAME docs.finds_a_mistake COMMAND ${compile} ${CMAKE_CURRENT_SOURCE_DIR}/mistake.md)
set_tests_properties(docs.finds_a_mistake PROPERTIES
                     PASS_REGULAR_EXPRESSION "mistake.md:5:7: error: no member named")
