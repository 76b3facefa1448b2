# `cpack` in the build folder makes a .deb that offers Orthant to update-alternatives.

set(multiarch ${CMAKE_LIBRARY_ARCHITECTURE})
# Without a postrm of ours, CPack would write one that runs ldconfig whatever the root.
foreach(file postinst prerm postrm triggers)
  configure_file(packaging/debian/${file} debian/${file} @ONLY)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/${file})
endforeach()

set(CPACK_GENERATOR DEB)
# Without the GPU module, which would make the package depend on CUDA.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Orthant Unspecified /)
# Without the GPU module, whose libraries need not come from any package.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
set(CPACK_PACKAGE_CONTACT "The Orthant contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE gzip)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_PROVIDES "libblas.so.3, liblapack.so.3")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Once this is installed, programs that use libblas.so.3, liblapack.so.3 or
liblapacke.so.3 run on Orthant. It has the headers and a static library too.")
include(CPack)
