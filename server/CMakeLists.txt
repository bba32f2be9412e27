# spectroface-server, which `spectroface serve` starts. It uses the public headers and cli/common.

pkg_check_modules(SERVER IMPORTED_TARGET libmicrohttpd>=0.9.71 libcurl)
if(NOT SERVER_FOUND)
  message(WARNING "Without libmicrohttpd and libcurl, `spectroface serve` will not work.")
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS pages/*.html pages/*.css pages/*.js pages/*.svg openapi.yaml)
add_custom_command(OUTPUT pages.c DEPENDS embed.cmake ${pages}
                   COMMAND ${CMAKE_COMMAND} -DOUT=pages.c -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
                           ${pages})

file(GLOB sources CONFIGURE_DEPENDS *.c api/*.c door/*.c http/*.c)
add_executable(spectroface-server ${sources} pages.c)
target_include_directories(spectroface-server PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spectroface-server PRIVATE spf_cli PkgConfig::SERVER)
add_dependencies(spectroface_program spectroface-server)

include(GNUInstallDirs)
install(TARGETS spectroface-server)
install(FILES spectroface.service DESTINATION lib/systemd/system)
install(FILES openapi.yaml TYPE DOC)
