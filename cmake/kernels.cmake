# Compiles each src/**/*_vector.c once for every instruction set of this kind of CPU.

file(GLOB_RECURSE SPF_VECTOR_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_vector.c)
file(GLOB_RECURSE SPF_SCALAR_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_scalar.c)
set(SPF_INCLUDES ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)

# The face detector's weights become a C table, which the kernels read.
find_package(EXPAT REQUIRED)
find_file(SPF_CASCADE haarcascade_frontalface_alt2.xml REQUIRED
          PATH_SUFFIXES share/opencv4/haarcascades)
add_executable(cascade_table ${PROJECT_SOURCE_DIR}/tools/cascade_table.c)
target_include_directories(cascade_table PRIVATE ${SPF_INCLUDES})
target_link_libraries(cascade_table PRIVATE EXPAT::EXPAT m)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/cascade_trees.c DEPENDS cascade_table ${SPF_CASCADE}
                   COMMAND cascade_table ${SPF_CASCADE} ${PROJECT_BINARY_DIR}/cascade_trees.c)
list(APPEND SPF_SCALAR_SOURCES ${PROJECT_BINARY_DIR}/cascade_trees.c)

# Adds the object library spf_kernels_NAME; further arguments are compiler flags.
function(spf_kernel_target name target)
  add_library(spf_kernels_${name} OBJECT ${SPF_VECTOR_SOURCES})
  target_include_directories(spf_kernels_${name} PRIVATE ${SPF_INCLUDES})
  target_compile_options(spf_kernels_${name} PRIVATE -DSPF_TARGET=${target} ${ARGN})
endfunction()

# Ask the compiler, as simd/isa.h does. CMAKE_SYSTEM_PROCESSOR names the kernel's CPU, which is
# aarch64 under a 32-bit Raspberry Pi OS.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SPF_X86_64)
check_symbol_exists(__aarch64__ "" SPF_AARCH64)

set(SPF_AVX2_FLAGS -mavx2 -mbmi -mbmi2)
if(SPF_X86_64)
  set(SPF_TARGETS sse2 avx2 avx512)
  spf_kernel_target(sse2 sse2)
  spf_kernel_target(avx2 avx2 ${SPF_AVX2_FLAGS})
  spf_kernel_target(avx512 avx512 ${SPF_AVX2_FLAGS}
                    -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vnni)
elseif(SPF_AARCH64)
  set(SPF_TARGETS neon)
  spf_kernel_target(neon neon)
endif()

add_library(spf_kernels_scalar OBJECT ${SPF_SCALAR_SOURCES})
target_include_directories(spf_kernels_scalar PRIVATE ${SPF_INCLUDES})

foreach(target scalar ${SPF_TARGETS})
  list(APPEND SPF_KERNEL_OBJECTS $<TARGET_OBJECTS:spf_kernels_${target}>)
endforeach()
