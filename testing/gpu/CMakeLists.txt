# The GPU module's own objects, linked against a double of CUDA and of the clock.
file(GLOB double_sources CONFIGURE_DEPENDS double/*.c)
add_library(gpu_double MODULE ${double_sources} ${gpu_objects})
set_target_properties(gpu_double PROPERTIES
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/testing)
target_include_directories(gpu_double SYSTEM PRIVATE ${cuda_headers})
target_compile_options(gpu_double PRIVATE ${orthant_warnings} $<$<CONFIG:Release>:-O2>)
target_link_options(gpu_double PRIVATE LINKER:--no-undefined LINKER:--wrap=clock_gettime)
target_link_libraries(gpu_double PRIVATE m)

set(on_double ORTHANT_TEST_SHRINK=1 ORTHANT_GPU=always ORTHANT_GPU_MODULE=$<TARGET_FILE:gpu_double>)
add_pytest(gpu gpu ${on_double})
add_pytest(gpu.long gpu LONG ${on_double} OPTIONS --long)
