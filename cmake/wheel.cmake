# What a wheel holds beside the Python sources. pyproject.toml installs only this component.

set(native DESTINATION spectroface/native COMPONENT python)
set(targets spf_python spectroface_program)
if(TARGET spectroface-server)
  list(APPEND targets spectroface-server)
endif()
add_dependencies(python_package ${targets})
install(TARGETS ${targets} ${native})
install(FILES _spectroface_launch.py DESTINATION . COMPONENT python)
install(FILES ${package}/_ffi.py DESTINATION spectroface COMPONENT python)

# For `make wheel`. auditwheel would not do: it misses the libraries that are loaded when needed,
# and leaves GLib to the system, which slim ones lack.
option(SPF_BUNDLE "Put every library but the C library into the wheel" OFF)
if(NOT SPF_BUNDLE)
  return()
endif()

# A system's own copy comes first, so that ours never hides a newer one from other packages, and
# its plugins still fit. Unlike a RUNPATH, an RPATH also holds for the libraries' own dependencies.
foreach(target ${targets})
  set_target_properties(${target} PROPERTIES
                        INSTALL_RPATH "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE};$ORIGIN")
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
endforeach()

# An empty library that links what the product loads by name, for ldd to follow.
file(CONFIGURE OUTPUT empty.c CONTENT "")
add_library(spf_loaded MODULE ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
target_link_options(spf_loaded PRIVATE LINKER:--no-as-needed)
target_link_libraries(spf_loaded PRIVATE vips gdk_pixbuf-2.0 openblas avdevice swscale pq)
add_dependencies(python_package spf_loaded)

install(CODE [[
  file(GLOB ours ${CMAKE_INSTALL_PREFIX}/spectroface/native/*)
  execute_process(COMMAND ldd $<TARGET_FILE:spf_loaded> ${ours} OUTPUT_VARIABLE listing
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "=> /[^ ]+" libraries "${listing}")
  list(TRANSFORM libraries REPLACE "^=> " "")
  list(FILTER libraries EXCLUDE REGEX "/lib(c|m|mvec|dl|rt|pthread|resolv)\\.so")
  list(REMOVE_DUPLICATES libraries)
  foreach(library ${libraries})
    get_filename_component(name ${library} NAME)
    set(copy ${CMAKE_INSTALL_PREFIX}/spectroface/native/${name})
    configure_file(${library} ${copy} COPYONLY)
    file(RPATH_REMOVE FILE ${copy})
  endforeach()
]] COMPONENT python)
