# docs/testing.md describes the tests. Those labelled `long` run only under `ctest -C long`.

set(ORTHANT_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with NumPy, pytest and pytest-xdist")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(library $<TARGET_FILE:orthant>)

add_executable(call_server harness/call_server.c)
target_link_libraries(call_server PRIVATE m ${CMAKE_DL_LIBS})
target_compile_options(call_server PRIVATE ${orthant_warnings})
set_target_properties(call_server PROPERTIES ENABLE_EXPORTS ON)

add_library(heap_probe MODULE harness/heap_probe.c)
target_compile_options(heap_probe PRIVATE ${orthant_warnings})

# add_pytest(NAME FOLDER [LONG] [VARIABLE=VALUE...] [OPTIONS PYTEST_OPTION...])
function(add_pytest name folder)
  cmake_parse_arguments(PARSE_ARGV 2 is LONG "" OPTIONS)
  if(is_LONG)
    set(label long)
  endif()
  add_test(NAME ${name} CONFIGURATIONS ${label} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${ORTHANT_PYTHON} -m pytest -n ${cores} testing/${folder} ${is_OPTIONS})
  set(environment ORTHANT_LIBRARY=${library} OPENBLAS_NUM_THREADS=1 ${is_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" PROCESSORS ${cores}
                       TIMEOUT 3000 LABELS "${label}")
endfunction()

if(CMAKE_CROSSCOMPILING)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  set(host_library "ORTHANT_LIBRARY=${ORTHANT_HOST_LIBRARY}")
  set(server "ORTHANT_TEST_SERVER=${emulator} $<TARGET_FILE:call_server> ${library}")
  list(JOIN precisions "" letters)  # the host's library may have more
  add_pytest(suites.emulated suites ORTHANT_TEST_SHRINK=1 ORTHANT_TEST_PRECISIONS=${letters}
             ${host_library} ${server})
  return()
endif()

# The suites record some of their calls, which the sweeps then vary.
set(records ${CMAKE_CURRENT_BINARY_DIR}/records)
add_test(NAME suites.forget COMMAND ${CMAKE_COMMAND} -E rm -rf ${records})
add_pytest(suites.normal suites ORTHANT_TEST_RECORDS=${records})
add_pytest(suites.shrunken suites ORTHANT_TEST_SHRINK=1)
add_pytest(sweeps sweeps ORTHANT_TEST_RECORDS=${records})
set_tests_properties(suites.forget PROPERTIES FIXTURES_SETUP no_records)
set_tests_properties(suites.normal PROPERTIES FIXTURES_REQUIRED no_records FIXTURES_SETUP records)
add_pytest(sweeps.thorough sweeps LONG ORTHANT_TEST_RECORDS=${records} ORTHANT_TEST_THOROUGH=1
           OPTIONS -k "not bad_arguments and not nan_check")
foreach(kind address thread)
  add_test(NAME sanitize.${kind} CONFIGURATIONS long COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sanitize ${kind})
  set_tests_properties(sanitize.${kind} PROPERTIES LABELS long PROCESSORS ${cores} TIMEOUT 3000 ENVIRONMENT
    "ORTHANT_LIBRARY=${library};ORTHANT_TEST_RECORDS=${records};ORTHANT_PYTHON=${ORTHANT_PYTHON}")
endforeach()
set_tests_properties(sweeps sweeps.thorough sanitize.address sanitize.thread
                     PROPERTIES FIXTURES_REQUIRED records)
add_pytest(integration integration)
add_pytest(integration.builds integration LONG OPTIONS --long)
add_subdirectory(gpu)
add_pytest(cluster cluster OPTIONS -n 0)
add_pytest(cluster.campaign cluster LONG OPTIONS --long -n 0)

# The instruction sets below this machine's best.
set(lesser_sets portable)
file(STRINGS /proc/cpuinfo has_avx512 REGEX "avx512vl" LIMIT_COUNT 1)
if(has_avx512)
  list(APPEND lesser_sets avx2)
endif()
foreach(isa IN LISTS lesser_sets)
  add_pytest(suites.${isa} suites ORTHANT_ISA=${isa})
  add_pytest(suites.${isa}.shrunken suites LONG ORTHANT_ISA=${isa} ORTHANT_TEST_SHRINK=1)
endforeach()

add_pytest(suites.large suites LONG OPTIONS --long)
foreach(seed RANGE 2 5)
  add_pytest(suites.seed${seed} suites LONG ORTHANT_TEST_SEED=${seed})
  add_pytest(suites.seed${seed}.shrunken suites LONG ORTHANT_TEST_SEED=${seed} ORTHANT_TEST_SHRINK=1)
endforeach()

# add_netlib(NAME PATTERN...): some of Netlib's programs, with normal and with shrunken thresholds.
function(add_netlib name)
  set(command ${ORTHANT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/netlib/run --library ${library} ${ARGN})
  add_test(NAME netlib.${name} COMMAND ${command})
  add_test(NAME netlib.${name}.shrunken COMMAND ${command} --shrink)
endfunction()

# They cannot load a library that lacks a precision.
list(LENGTH precisions precision_count)
if(precision_count EQUAL 4)
  foreach(p IN LISTS precisions)
    add_netlib(blas.${p} xblat?${p} x${p}cblat?)
    add_netlib(linear.${p} xlintst${p})
    add_netlib(least_squares.${p} ${p}glm ${p}gqr ${p}lse)
    add_netlib(rfp.${p} xlintstrf${p})
    add_netlib(svd.${p} ${p}svd ${p}bb)
    add_netlib(sep.${p} ${p}sep)
    add_netlib(nonsymmetric.${p} ${p}nep ${p}ec ${p}ed ${p}bal ${p}bak)
    add_netlib(pencil_balance.${p} ${p}gbal ${p}gbak)
    add_netlib(generalized.${p} ${p}gg ${p}gd)
    add_netlib(cosine_sine.${p} ${p}csd ${p}gsv)
    add_netlib(se2.${p} ${p}se2)
    add_netlib(sb.${p} ${p}sb)
    add_netlib(sg.${p} ${p}sg)
  endforeach()
  add_netlib(mixed xlintstds xlintstzc)
endif()

# add_neon(NAME LABEL PRECISION...): a cross build, whose tests run under an emulator.
function(add_neon name label)
  set(built d)
  foreach(precision IN LISTS ARGN)
    if(precision IN_LIST precisions)
      list(APPEND built ${precision})
    endif()
  endforeach()
  list(JOIN built "$<SEMICOLON>" built)
  add_test(NAME ${name} CONFIGURATIONS ${label} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/${name}
    --build-generator ${CMAKE_GENERATOR} --build-noclean
    --build-options --toolchain ${PROJECT_SOURCE_DIR}/cmake/aarch64.cmake
                    -DORTHANT_PRECISIONS=${built} -DORTHANT_WERROR=${ORTHANT_WERROR}
                    -DORTHANT_PYTHON=${ORTHANT_PYTHON} -DORTHANT_HOST_LIBRARY=${library}
    --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT CMAKE_BUILD_PARALLEL_LEVEL=${cores}
                       PROCESSORS ${cores} TIMEOUT 3000 LABELS "${label}")
endfunction()

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_neon(neon "" z)
  add_neon(neon.single long s c)
endif()
