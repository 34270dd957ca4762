#include "report/json_writer.h"

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "report/escape.h"

namespace preroll::report {

struct JsonWriter::State {
  rapidjson::StringBuffer buffer;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer{buffer};

  auto& at(std::string_view key) {
    if (!key.empty()) writer.Key(key.data(), static_cast<rapidjson::SizeType>(key.size()));
    return writer;
  }
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) { state_->writer.SetIndent(' ', 2); }

JsonWriter::~JsonWriter() = default;

void JsonWriter::object(std::string_view key, const std::function<void()>& writeMembers) {
  state_->at(key).StartObject();
  writeMembers();
  state_->writer.EndObject();
}

void JsonWriter::array(std::string_view key, const std::function<void()>& writeItems) {
  state_->at(key).StartArray();
  writeItems();
  state_->writer.EndArray();
}

void JsonWriter::string(std::string_view key, std::string_view value) {
  const std::string valid = validUtf8(value);
  state_->at(key).String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

void JsonWriter::number(std::string_view key, std::uint64_t value) { state_->at(key).Uint64(value); }

void JsonWriter::boolean(std::string_view key, bool value) { state_->at(key).Bool(value); }

std::string JsonWriter::text() const {
  return std::string(state_->buffer.GetString(), state_->buffer.GetSize()) + '\n';
}

}  // namespace preroll::report
