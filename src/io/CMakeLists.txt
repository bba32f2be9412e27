# The library for image files, lists and video. libvips, gdk-pixbuf and FFmpeg are loaded at run time,
# so only their headers count.

pkg_check_modules(IO REQUIRED IMPORTED_TARGET GLOBAL glib-2.0 libjpeg libpng libexif)
pkg_check_modules(VIPS REQUIRED vips>=8.12)
pkg_check_modules(PIXBUF REQUIRED gdk-pixbuf-2.0)
pkg_check_modules(LIBAV REQUIRED libavformat>=59 libavdevice libavcodec libavutil libswscale)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(spf_io OBJECT ${sources})
target_include_directories(spf_io PRIVATE ${SPF_INCLUDES})
target_include_directories(spf_io SYSTEM PRIVATE ${VIPS_INCLUDE_DIRS} ${PIXBUF_INCLUDE_DIRS}
                                                 ${LIBAV_INCLUDE_DIRS})
target_link_libraries(spf_io PRIVATE PkgConfig::IO)

add_library(spectroface_io_static STATIC $<TARGET_OBJECTS:spf_io>)
set_target_properties(spectroface_io_static PROPERTIES OUTPUT_NAME spectroface_io)
set(libraries PkgConfig::IO ${CSV_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads m)
target_link_libraries(spectroface_io_static PUBLIC spectroface_static PRIVATE ${libraries})

add_library(spectroface_io SHARED $<TARGET_OBJECTS:spf_io>)
target_link_libraries(spectroface_io PUBLIC spectroface PRIVATE ${libraries})
