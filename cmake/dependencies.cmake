find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(yaml-cpp REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
find_path(rapidjson_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(cli11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)

foreach(name rapidjson cli11)
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE ${${name}_INCLUDE_DIR})
endforeach()

# A static program starts in a third of the time, and runs on any Linux. Not every distribution has the archives.
if(PREROLL_STATIC AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT PREROLL_SANITIZE AND NOT DEFINED PREROLL_LINKS_STATICALLY)
  try_compile(PREROLL_LINKS_STATICALLY ${PROJECT_BINARY_DIR}/static-probe ${CMAKE_CURRENT_LIST_DIR}/static_probe.cpp
              LINK_OPTIONS -static
              LINK_LIBRARIES ${libyaml_STATIC_LDFLAGS} ${yaml-cpp_STATIC_LDFLAGS} ${re2_STATIC_LDFLAGS})
endif()

if(PREROLL_STATIC AND PREROLL_LINKS_STATICALLY AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT PREROLL_SANITIZE)
  set(preroll_link_options -static)
  foreach(name libyaml yaml-cpp re2)
    add_library(deps::${name} INTERFACE IMPORTED)
    target_include_directories(deps::${name} INTERFACE ${${name}_INCLUDE_DIRS})
    target_link_libraries(deps::${name} INTERFACE ${${name}_STATIC_LDFLAGS})
  endforeach()
  add_library(static_fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/static_fmt.cpp)
  target_include_directories(static_fmt SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  add_library(deps::fmt ALIAS static_fmt)
else()
  add_compile_options(-pthread) # re2 asks for it, and precompiled headers need the same flags everywhere
  foreach(name libyaml yaml-cpp re2)
    add_library(deps::${name} ALIAS PkgConfig::${name})
  endforeach()
  add_library(deps::fmt ALIAS fmt::fmt)
endif()
