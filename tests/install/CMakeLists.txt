# A user's project that enables one LANGUAGE, and fetches cucheck from URL or else finds it installed.
# It links to cucheck::${FORM}.
cmake_minimum_required(VERSION 3.18)
project(user LANGUAGES ${LANGUAGE})

if(URL)
  include(FetchContent)
  FetchContent_Declare(cucheck GIT_REPOSITORY "${URL}" GIT_TAG main)
  FetchContent_MakeAvailable(cucheck)
else()
  find_package(cucheck ${WANTED} REQUIRED)
endif()

set_source_files_properties(program.c part.c PROPERTIES LANGUAGE ${LANGUAGE})
add_library(part STATIC part.c)
add_executable(program program.c)
target_link_libraries(part PRIVATE cucheck::${FORM})
target_link_libraries(program PRIVATE part cucheck::${FORM})
