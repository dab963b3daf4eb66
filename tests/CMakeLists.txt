add_subdirectory(compiler)
add_subdirectory(runtime)
add_subdirectory(simulator)
