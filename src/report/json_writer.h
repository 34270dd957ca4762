#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace preroll::report {

/// Writes one JSON document, which is valid whatever bytes its strings hold. An empty key writes an array's item or
/// the document itself.
class JsonWriter {
 public:
  JsonWriter();
  ~JsonWriter();

  void object(std::string_view key, const std::function<void()>& writeMembers);
  void array(std::string_view key, const std::function<void()>& writeItems);
  void string(std::string_view key, std::string_view value);
  void number(std::string_view key, std::uint64_t value);
  void boolean(std::string_view key, bool value);

  /// With a final line end.
  std::string text() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace preroll::report
