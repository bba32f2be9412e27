# The program, on the public headers only, and the man page and completion that it describes.

pkg_check_modules(CLI REQUIRED IMPORTED_TARGET GLOBAL glib-2.0 jansson)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/(main.c|manual/[^/]*)$")
add_library(spf_cli STATIC ${sources})
target_include_directories(spf_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spf_cli PUBLIC spectroface_io_static spectroface_static PkgConfig::CLI m
                      PRIVATE ${CSV_LIBRARY})

add_executable(spectroface_program main.c)
set_target_properties(spectroface_program PROPERTIES OUTPUT_NAME spectroface)
target_link_libraries(spectroface_program PRIVATE spf_cli)

add_executable(spectroface_manual manual/main.c manual/man_page.c manual/completion.c)
set_target_properties(spectroface_manual PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(spectroface_manual PRIVATE spf_cli)

set(man_page ${PROJECT_BINARY_DIR}/spectroface.1)
set(completion ${PROJECT_BINARY_DIR}/spectroface.bash)
add_custom_command(OUTPUT ${man_page} ${completion} DEPENDS spectroface_manual
                   COMMAND spectroface_manual man ${man_page}
                   COMMAND spectroface_manual bash ${completion})
add_custom_target(manual ALL DEPENDS ${man_page} ${completion})
