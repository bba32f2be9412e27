# What `cmake --install` and `make package` deliver. The program holds its own copy of the static
# libraries, so it runs from any prefix.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(library spectroface spectroface_io)
  set_target_properties(${library} PROPERTIES VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_options(${library} PRIVATE
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
set_target_properties(spectroface PROPERTIES EXPORT_NAME core)
set_target_properties(spectroface_io PROPERTIES EXPORT_NAME io INSTALL_RPATH $ORIGIN)
add_library(spectroface::core ALIAS spectroface)
add_library(spectroface::io ALIAS spectroface_io)

install(TARGETS spectroface spectroface_io EXPORT spectroface)
install(TARGETS spectroface_program spectroface_static spectroface_io_static)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/spectroface.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/spectroface.bash RENAME spectroface
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES NOTICE TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)

# The runtime and the models that tools/networks.sh got, if any. No other model is taken, since its
# licence may forbid that.
install(DIRECTORY ${PROJECT_BINARY_DIR}/models/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/spectroface
        OPTIONAL FILES_MATCHING REGEX "/(libonnxruntime.so|onnxruntime.txt)$"
        REGEX "/(face_recognition_sface|face_detection_yunet|minifasnet)_[^/]*\\.onnx(\\.calibration)?$")

# find_package(spectroface)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spectroface)
install(EXPORT spectroface NAMESPACE spectroface:: FILE spectroface-config.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(spectroface-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/spectroface-config-version.cmake DESTINATION ${package_folder})

# pkg-config. The files find the prefix from their own place, since it may be chosen at install
# time. They name libraries rather than packages, which shared linking would need installed.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
set(core_private ${CORE_STATIC_LIBRARIES} ${CMAKE_DL_LIBS} pthread m)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  list(APPEND core_private atomic)
endif()
set(io_private ${IO_STATIC_LIBRARIES} csv)
foreach(libraries core_private io_private)
  list(TRANSFORM ${libraries} PREPEND -l)
  list(JOIN ${libraries} " " ${libraries})
endforeach()
foreach(file spectroface.pc spectroface-io.pc)
  configure_file(cmake/${file}.in ${file} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# The Debian package. dpkg-shlibdeps finds what is linked; what is loaded at run time is named here.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Spectroface project")
set(CPACK_PACKAGE_DESCRIPTION "The spectroface program, its C libraries and their headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvips42t64 | libvips42 (>= 8.12), libopenblas0, libstdc++6, curl, fonts-dejavu-core")
foreach(name libavformat libavdevice libswscale) # loaded by the major version of their headers
  string(REGEX MATCH "^[0-9]+" major "${LIBAV_${name}_VERSION}")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${name}${major}")
endforeach()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libpq5 (>= 14), libheif-plugin-libde265 | libheif1 (<< 1.16)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, bash-completion, fonts-noto-core, fonts-noto-cjk")
include(CPack)
