# What `cmake --install` puts under the prefix:
#   lib/liborthant.{so,a}   include/orthant/   lib/pkgconfig/orthant.pc   lib/cmake/Orthant/
#   lib/orthant/            bin/orthant-run    the controller for threadpoolctl

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where the libraries go, under the prefix")
endif()
set(ORTHANT_INSTALL_PYTHONDIR lib/python3/dist-packages CACHE STRING
    "Where the controller for threadpoolctl goes, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/orthant)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Orthant)

install(TARGETS orthant orthant_static EXPORT OrthantTargets INCLUDES DESTINATION ${header_folder})
install(DIRECTORY include/ DESTINATION ${header_folder})

install(DIRECTORY ${drop_in_folder} DESTINATION ${CMAKE_INSTALL_LIBDIR} FILES_MATCHING PATTERN lib*)
install(TARGETS ${drop_in_targets} DESTINATION ${CMAKE_INSTALL_LIBDIR}/orthant)
file(RELATIVE_PATH launcher
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/orthant/orthant-run)
file(CREATE_LINK ${launcher} ${PROJECT_BINARY_DIR}/CMakeFiles/orthant-run SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/CMakeFiles/orthant-run TYPE BIN)

install(FILES packaging/python/orthant_threadpoolctl.py DESTINATION ${ORTHANT_INSTALL_PYTHONDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/orthant RENAME copyright)

install(EXPORT OrthantTargets NAMESPACE Orthant:: DESTINATION ${package_folder})
write_basic_package_version_file(OrthantConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/OrthantConfig.cmake ${PROJECT_BINARY_DIR}/OrthantConfigVersion.cmake
        DESTINATION ${package_folder})

# Paths are relative to the file itself, since `cmake --install --prefix` can still move it.
file(RELATIVE_PATH headers_from_libraries
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR}/orthant)
configure_file(cmake/orthant.pc.in orthant.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/orthant.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
