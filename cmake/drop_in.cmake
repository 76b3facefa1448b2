# The drop-in folder, which is the same in the build tree and under the prefix: Netlib's names for
# the library, orthant-run, and what that preloads.

set(soname liborthant.so.${PROJECT_VERSION_MAJOR})
set(drop_in_folder ${PROJECT_BINARY_DIR}/orthant)
set(launcher_sources ${PROJECT_SOURCE_DIR}/packaging/launcher)
file(MAKE_DIRECTORY ${drop_in_folder})

add_executable(orthant-run ${launcher_sources}/orthant_run.c)
add_library(orthant_own_xerbla MODULE ${launcher_sources}/own_xerbla.c)
set_target_properties(orthant_own_xerbla PROPERTIES OUTPUT_NAME own-xerbla)
set(drop_in_targets orthant-run orthant_own_xerbla)

# Every name leads to the one library, so a process that asks for several loads it once. A program
# linked with -llapack asks for it by its own name, which must therefore be here too.
file(CREATE_LINK ../${soname} ${drop_in_folder}/${soname} SYMBOLIC)
foreach(name blas cblas lapack lapacke)
  file(CREATE_LINK ${soname} ${drop_in_folder}/lib${name}.so.3 SYMBOLIC)
  file(CREATE_LINK lib${name}.so.3 ${drop_in_folder}/lib${name}.so SYMBOLIC)

  add_library(orthant_as_${name} MODULE ${launcher_sources}/stand_in.c)
  set_target_properties(orthant_as_${name} PROPERTIES OUTPUT_NAME as-${name})
  target_link_libraries(orthant_as_${name} PRIVATE -Wl,--no-as-needed orthant)
  target_link_options(orthant_as_${name} PRIVATE LINKER:-soname,lib${name}.so.3)
  list(APPEND drop_in_targets orthant_as_${name})
endforeach()

foreach(target IN LISTS drop_in_targets)
  set_target_properties(${target} PROPERTIES PREFIX "" C_STANDARD 17 C_VISIBILITY_PRESET default
    RUNTIME_OUTPUT_DIRECTORY $<1:${drop_in_folder}> LIBRARY_OUTPUT_DIRECTORY $<1:${drop_in_folder}>)
  target_include_directories(${target} PRIVATE include)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE LIBRARY="${soname}")
  target_compile_options(${target} PRIVATE ${orthant_warnings})
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
