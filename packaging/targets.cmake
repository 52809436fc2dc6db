# What linking to cucheck means, for find_package and FetchContent alike.
function(cucheck_describe_target target include_dir)
  # The runtime is the one that CMake gives the linking target's CUDA files. It comes after the
  # libraries that the target names itself, so a runtime among those wins.
  set(choice "$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
  target_link_libraries(${target} INTERFACE
    CUDA::toolkit
    "$<$<STREQUAL:${choice},SHARED>:CUDA::cudart>"
    "$<$<OR:$<STREQUAL:${choice},STATIC>,$<STREQUAL:${choice},>>:CUDA::cudart_static>")
  target_include_directories(${target} INTERFACE "${include_dir}")
endfunction()

# Adds cucheck::extern. Files that use it see only declarations, and the reporting code is compiled
# once, into a static library that is built only if something links to it.
function(cucheck_add_extern_target)
  if(CMAKE_CXX_COMPILER_LOADED)
    set(extension cpp)
  elseif(CMAKE_C_COMPILER_LOADED)
    set(extension c)
  else()
    set(extension cu)
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/cucheck_implementation.${extension}")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#define CUCHECK_IMPLEMENTATION\n#include <cucheck.h>\n")

  add_library(cucheck_extern STATIC EXCLUDE_FROM_ALL "${source}")
  add_library(cucheck::extern ALIAS cucheck_extern)
  set_target_properties(cucheck_extern PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(cucheck_extern INTERFACE CUCHECK_EXTERN)
  target_link_libraries(cucheck_extern PUBLIC cucheck::cucheck)
endfunction()
