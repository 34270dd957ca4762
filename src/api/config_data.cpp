#include "api/config_data.h"

#include "support/base64.h"

namespace preroll::api {

std::map<std::string_view, std::string> contentsOf(const Object& config) {
  std::map<std::string_view, std::string> contents;
  for (const std::string_view section : configSections) {
    const bool encoded = section == (config.kind == "Secret" ? "data" : "binaryData");
    for (const Node& entry : config[section].members()) {
      const std::optional<std::string> decoded = encoded ? decodeBase64(entry.text()) : std::nullopt;
      contents[entry.key()] = decoded ? *decoded : entry.text();
    }
  }
  return contents;
}

}  // namespace preroll::api
