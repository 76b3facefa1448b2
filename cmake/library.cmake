# Compiles the sources into liborthant, shared and static. A file's place and name say how often:
#   src/core/*.c       once, unless it ends in _complex.c
#   any other file     once per precision; *_real.c only for s and d, *_complex.c only for c and z
#   in a kernels/      and that once per instruction set

find_package(Threads REQUIRED)

set(precisions d ${ORTHANT_PRECISIONS})
if(c IN_LIST precisions)
  list(APPEND precisions s)
endif()
list(REMOVE_DUPLICATES precisions)

set(instruction_sets portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND instruction_sets avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND instruction_sets neon)
endif()
set(avx2_flags -mavx2 -mfma -mbmi2 -mtune=skylake)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512vl -mavx512bw -mprefer-vector-width=512)

set(orthant_warnings -Wall -Wextra -Wshadow -Wvla $<$<BOOL:${ORTHANT_WERROR}>:-Werror>)

# Views are filled in a word at a time and passed by value. Copying one with vector moves would stall
# on those stores, which costs a small call more than its arithmetic.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND avx2 IN_LIST instruction_sets)
  set(word_copies -fno-tree-slp-vectorize -mtune-ctrl=^sse_unaligned_store_optimal
                  $<$<VERSION_GREATER_EQUAL:$<C_COMPILER_VERSION>,12>:-mmove-max=128>)
  if(CMAKE_C_COMPILER_VERSION MATCHES "^1[2-5]\\.") # later ones fold it into -mmove-max
    list(APPEND word_copies -mstore-max=128)
  endif()
  set(portable_flags -mtune-ctrl=sse_unaligned_store_optimal)
endif()

function(add_objects name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES
    C_STANDARD 17 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PRIVATE src include)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE HAS_SINGLE=$<IN_LIST:s,${precisions}>
                                             HAS_SINGLE_COMPLEX=$<IN_LIST:c,${precisions}>)
  # Only explicit FMAs, so that two copies of a loop round alike. -O3 would triple the build time,
  # and a parent project that names no build type would get -O0.
  target_compile_options(${name} PRIVATE
    ${orthant_warnings} ${word_copies} -ffp-contract=off -fno-math-errno $<$<NOT:$<CONFIG:Debug>>:-O2>
    $<$<C_COMPILER_ID:GNU>:-fcx-fortran-rules -Wno-clobbered -Wno-psabi>
    $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(${name} PRIVATE -Wno-dangling-pointer) # it cannot see a guard disarmed
  endif()
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c)
file(GLOB untyped RELATIVE ${PROJECT_SOURCE_DIR} src/core/*.c)
list(FILTER untyped EXCLUDE REGEX "_complex\\.c$")
list(REMOVE_ITEM sources ${untyped})
add_objects(orthant_core ${untyped})

foreach(precision IN LISTS precisions)
  string(TOUPPER "PRECISION_${precision}" precision_macro)
  set(typed ${sources})
  if(precision MATCHES "s|d")
    list(FILTER typed EXCLUDE REGEX "_complex\\.c$")
  else()
    list(FILTER typed EXCLUDE REGEX "_real\\.c$")
  endif()
  set(kernels ${typed})
  list(FILTER kernels INCLUDE REGEX "/kernels/")
  list(REMOVE_ITEM typed ${kernels})

  add_objects(orthant_${precision} ${typed})
  target_compile_definitions(orthant_${precision} PRIVATE ${precision_macro})
  foreach(isa IN LISTS instruction_sets)
    string(TOUPPER "FOR_${isa}" isa_macro)
    add_objects(orthant_${precision}_${isa} ${kernels})
    target_compile_definitions(orthant_${precision}_${isa} PRIVATE
      ${precision_macro} ${isa_macro} KERNEL_ISA="${isa}")
    target_compile_options(orthant_${precision}_${isa} PRIVATE ${${isa}_flags})
  endforeach()
endforeach()

add_library(orthant SHARED ${objects})
add_library(orthant_static STATIC ${objects})
add_library(Orthant::orthant ALIAS orthant)
add_library(Orthant::orthant_static ALIAS orthant_static)
set_target_properties(orthant PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(orthant_static PROPERTIES OUTPUT_NAME orthant)
target_link_options(orthant PRIVATE LINKER:--no-undefined)
foreach(library orthant orthant_static)
  target_link_libraries(${library} PRIVATE m Threads::Threads ${CMAKE_DL_LIBS})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
