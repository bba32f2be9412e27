# The core library: everything here but io/.

pkg_check_modules(CORE REQUIRED IMPORTED_TARGET GLOBAL sqlite3 libutf8proc libxxhash nettle)
pkg_check_modules(LIBPQ REQUIRED libpq>=14) # loaded when needed, so only its header counts here

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/io/|_vector.c$|_scalar.c$")

add_library(spf_core OBJECT ${sources})
target_include_directories(spf_core PRIVATE ${SPF_INCLUDES})
target_include_directories(spf_core SYSTEM PRIVATE ${LIBPQ_INCLUDE_DIRS})
target_link_libraries(spf_core PRIVATE PkgConfig::CORE)

# The calibrations that ship become the bytes of one string.
file(GLOB calibrations CONFIGURE_DEPENDS methods/network/calibrations/*.calibration)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${calibrations})
set(bytes "")
foreach(file ${calibrations})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE ".." "0x\\0," hex ${hex})
  string(APPEND bytes ${hex})
endforeach()
file(CONFIGURE OUTPUT calibrations.inc CONTENT "${bytes}")
target_include_directories(spf_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

include(GNUInstallDirs)
set(prefix ${CMAKE_INSTALL_PREFIX})
if(SKBUILD)
  set(prefix /usr/local) # pip's is a temporary folder, in whose place anybody could put a library
endif()
set_source_files_properties(models/file.c PROPERTIES COMPILE_DEFINITIONS
    "SPF_PREFIX=\"${prefix}\";SPF_LIBDIR=\"${CMAKE_INSTALL_LIBDIR}\"")

add_library(spectroface_static STATIC $<TARGET_OBJECTS:spf_core> ${SPF_KERNEL_OBJECTS})
set_target_properties(spectroface_static PROPERTIES OUTPUT_NAME spectroface)
target_include_directories(spectroface_static INTERFACE ${PROJECT_SOURCE_DIR}/include)
set(libraries PkgConfig::CORE Threads::Threads m ${CMAKE_DL_LIBS})
target_link_libraries(spectroface_static PRIVATE ${libraries})

add_library(spectroface SHARED $<TARGET_OBJECTS:spf_core> ${SPF_KERNEL_OBJECTS})
target_link_libraries(spectroface PRIVATE ${libraries})
