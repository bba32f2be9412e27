# Each DIR/test_NAME.c is a cmocka program, and each DIR/check_NAME.c checks vector kernels against
# their scalar twins. Both become the test DIR_NAME.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
include_directories(${SPF_INCLUDES} ${CMAKE_CURRENT_SOURCE_DIR})

function(spf_test_name out source)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "/test_|/" "_" name ${name})
  string(REGEX REPLACE "\\.c$" "" name ${name})
  set(${out} ${name} PARENT_SCOPE)
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
list(FILTER support EXCLUDE REGEX "/check.c$")
add_library(spf_test_support STATIC ${support})
target_compile_definitions(spf_test_support PUBLIC SPF_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   SPF_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(spf_test_support PUBLIC spf_synth spectroface_io_static PkgConfig::CMOCKA PkgConfig::CORE
                                              PkgConfig::CLI Threads::Threads m)
target_link_options(spf_test_support INTERFACE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS test_*.c)
foreach(source ${tests})
  spf_test_name(name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE spf_test_support)
  add_test(NAME ${name} COMMAND ${name})
  if(name MATCHES "^cli_")
    add_dependencies(${name} spectroface_program spectroface-synth manual)
  endif()
endforeach()
add_dependencies(methods_elastic_accuracy stranger_rates)
add_dependencies(methods_elastic_conditions stranger_rates)

pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET vips)
target_link_libraries(io_formats PRIVATE PkgConfig::VIPS z)
if(SPF_SANITIZE)
  target_compile_definitions(spf_test_support PUBLIC SPF_SANITIZED)
endif()

add_subdirectory(fuzz)
add_subdirectory(server)
# On a disk this one would spend most of a minute waiting for syncs.
if(IS_DIRECTORY /dev/shm)
  set_tests_properties(gallery_interruption PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
endif()

include(kernels.cmake)
