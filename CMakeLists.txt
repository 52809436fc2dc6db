# Gives cucheck::cucheck and cucheck::extern to projects that use FetchContent or add_subdirectory.
# cucheck itself is built with make.
cmake_minimum_required(VERSION 3.18...3.25)

file(STRINGS cucheck.h version REGEX "define CUCHECK_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(cucheck VERSION ${version} LANGUAGES C)

find_package(CUDAToolkit REQUIRED)
# A copy, so that the repository's other files stay off the user's include path.
configure_file(cucheck.h include/cucheck.h COPYONLY)

add_library(cucheck INTERFACE)
add_library(cucheck::cucheck ALIAS cucheck)
include(packaging/targets.cmake)
cucheck_describe_target(cucheck "${PROJECT_BINARY_DIR}/include")
cucheck_add_extern_target()
