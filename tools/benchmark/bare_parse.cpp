// The ceiling for any checker built on libyaml: it reads the files at or below a path, parses them and does no more.

#include <yaml.h>

#include <cstdio>
#include <filesystem>

namespace {

bool parse(const std::filesystem::path& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return false;
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_file(&parser, file);
  bool ended = false;
  for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event) != 0; yaml_event_delete(&event)) {
    ended = event.type == YAML_STREAM_END_EVENT;
  }
  yaml_parser_delete(&parser);
  return std::fclose(file) == 0 && ended;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  if (!std::filesystem::is_directory(argv[1])) return parse(argv[1]) ? 0 : 1;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[1])) {
    if (entry.is_regular_file() && !parse(entry.path())) return 1;
  }
  return 0;
}
