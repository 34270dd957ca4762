// Links only if each library has an archive.

#include <re2/re2.h>
#include <yaml-cpp/parser.h>
#include <yaml.h>

int main() { return RE2(yaml_get_version_string()).ok() && !YAML::Parser() ? 0 : 1; }
