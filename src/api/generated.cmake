# The tables in schemas/ are C++ initialisers, included by schema.cpp and server.cpp.
target_include_directories(preroll_api PRIVATE ${PROJECT_SOURCE_DIR}/schemas)
