cmake_minimum_required(VERSION 3.21)

file(STRINGS include/orthant.h version_line REGEX "define ORTHANT_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(Orthant VERSION ${version} DESCRIPTION "BLAS, CBLAS, LAPACK and LAPACKE" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(ORTHANT_PRECISIONS "s;d;c;z" CACHE STRING "Precisions to build; d is always among them")
option(ORTHANT_WERROR "Treat warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})

include(cmake/library.cmake)
include(cmake/install.cmake)

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(testing)
endif()
