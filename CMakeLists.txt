cmake_minimum_required(VERSION 3.21)

file(STRINGS include/orthant.h version_line REGEX "define ORTHANT_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(Orthant VERSION ${version} DESCRIPTION "BLAS, CBLAS, LAPACK and LAPACKE" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(ORTHANT_PRECISIONS "s;d;c;z" CACHE STRING "Precisions to build; d is always among them")
option(ORTHANT_WERROR "Treat warnings as errors" OFF)

include(cmake/library.cmake)
include(cmake/drop_in.cmake)
include(cmake/install.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(cmake/debian.cmake)
option(BUILD_TESTING "Build the tests and the examples" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(testing)
endif()
