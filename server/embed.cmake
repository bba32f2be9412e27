# Usage: cmake -DOUT=FILE -P embed.cmake FILE...
# Writes a C file that holds those files, as pages.h declares.
set(arrays "")
set(entries "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(i RANGE 4 ${last})
  get_filename_component(name ${CMAKE_ARGV${i}} NAME)
  file(READ ${CMAKE_ARGV${i}} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char file_${i}[] = {${bytes}};\n")
  string(APPEND entries "{\"${name}\", file_${i}, sizeof file_${i}},\n")
endforeach()
file(WRITE ${OUT} "#include \"pages.h\"\n${arrays}const page_file page_files[] = {\n${entries}{0}};\n")
