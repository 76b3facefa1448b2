# find_package(Orthant) gives Orthant::orthant and Orthant::orthant_static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/OrthantTargets.cmake)
