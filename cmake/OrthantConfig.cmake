# find_package(Orthant) gives Orthant::orthant and Orthant::orthant_static.
include(CMakeFindDependencyMacro)
if(CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED) # FindThreads needs one of them
  find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/OrthantTargets.cmake)
