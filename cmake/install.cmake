# What `cmake --install` puts under the prefix:
#   lib/liborthant.{so,a}   include/orthant/   lib/pkgconfig/orthant.pc   lib/cmake/Orthant/
#   lib/orthant/            the drop-in folder, which the build tree has too

set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where the libraries go, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/orthant)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Orthant)

install(TARGETS orthant orthant_static EXPORT OrthantTargets INCLUDES DESTINATION ${header_folder})
install(DIRECTORY include/ DESTINATION ${header_folder})

# Every name leads to the one library, so a process that asks for several loads it once. A program
# linked with -llapack asks for it by its own name, which must therefore be here too.
set(soname liborthant.so.${PROJECT_VERSION_MAJOR})
set(drop_in_folder ${PROJECT_BINARY_DIR}/orthant)
file(MAKE_DIRECTORY ${drop_in_folder})
file(CREATE_LINK ../${soname} ${drop_in_folder}/${soname} SYMBOLIC)
foreach(name blas cblas lapack lapacke)
  file(CREATE_LINK ${soname} ${drop_in_folder}/lib${name}.so.3 SYMBOLIC)
  file(CREATE_LINK lib${name}.so.3 ${drop_in_folder}/lib${name}.so SYMBOLIC)
endforeach()
install(DIRECTORY ${drop_in_folder} DESTINATION ${CMAKE_INSTALL_LIBDIR})

install(EXPORT OrthantTargets NAMESPACE Orthant:: DESTINATION ${package_folder})
write_basic_package_version_file(OrthantConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/OrthantConfig.cmake ${PROJECT_BINARY_DIR}/OrthantConfigVersion.cmake
        DESTINATION ${package_folder})

# Paths are relative to the file itself, since `cmake --install --prefix` can still move it.
file(RELATIVE_PATH headers_from_libraries
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR}/orthant)
configure_file(cmake/orthant.pc.in orthant.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/orthant.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
