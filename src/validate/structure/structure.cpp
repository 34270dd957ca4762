#include "validate/structure/structure.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "api/defaults.h"
#include "api/quantity.h"
#include "api/stored.h"
#include "formats/timestamps.h"
#include "manifest/variables.h"
#include "support/base64.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"
#include "validate/structure/mismatch.h"
#include "validate/structure/unknown_field.h"

namespace preroll::validate {
namespace {

using api::Form;
using api::Shape;

/// `512Mi` for `512MB` or `512 MiB`; empty if no such slip explains the text.
std::string mendedQuantity(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789.");
  if (end == 0 || end == std::string_view::npos) return {};
  const std::string unit = lowercase(trimmed(text.substr(end)));
  for (const std::string_view binary : {"Ki", "Mi", "Gi", "Ti", "Pi"}) {
    const std::string letter = lowercase(binary.substr(0, 1));
    if (unit == letter + "b" || unit == letter + "ib" || unit == letter + "i" || (unit == letter && letter != "m")) {
      return fmt::format("{}{}", text.substr(0, end), binary);
    }
  }
  return {};
}

class Decoder {
 public:
  Decoder(const api::Server& server, Findings& findings) : server_(server), findings_(findings) {}

  void check(const Node& value, const Shape& shape, const Enclosing* outer) {
    if (value.isNull()) return;
    if (!hasTypeOf(shape.form, value)) {
      if (mayReport()) reportWrongType(value, shape.form, findings_);
      return;
    }
    switch (shape.form) {
      case Form::object:
        return checkObject({value, shape, outer});
      case Form::list:
      case Form::map:
        for (const Node& child : value.children()) check(child, shape.element(), outer);
        if (serverSide() && nestedSchemas_ == 0 && shape.uniqueBy[0] != '\0') checkUnique(value, shape.uniqueBy);
        return;
      case Form::int32:
      case Form::intOrString:
        return checkRange<std::int32_t>(value);
      case Form::int64:
        return checkRange<std::int64_t>(value);
      case Form::quantity:
        return checkQuantity(value);
      case Form::bytes:
        return checkBytes(value);
      case Form::time:
      case Form::microTime:
        return checkTime(value, shape.form == Form::microTime);
      case Form::nestedSchema:
        return checkNestedSchema(value, shape.element(), outer);
      default:
        return;
    }
  }

 private:
  bool serverSide() const { return server_.applyMode == api::ApplyMode::serverSide; }

  /// Wording a finding searches the object, so this stops where the findings would be dropped anyway.
  bool mayReport() { return ++faults_ <= limits::findingsPerObject; }

  void checkObject(const Enclosing& here) {
    for (const Node& child : here.value.children()) {
      // Client-side apply strips nulls before the server sees them.
      if (child.isNull() && !serverSide()) continue;
      const api::Member* member = here.shape.find(child.key());
      if (member == nullptr || !member->minors.has(server_.version.minor)) {
        if (nestedSchemas_ == 0 && mayReport()) reportUnknownField(child, here, server_, findings_);
        continue;
      }
      check(child, member->shape(), &here);
      if (member->isDroppedBy(server_)) reportDropped(child, api::gateNumbered(member->gate), here);
      if (child.key() == "containers" || child.key() == "initContainers") checkRestartPolicies(child, here);
    }
  }

  void checkNestedSchema(const Node& value, const Shape& schema, const Enclosing* outer) {
    ++nestedSchemas_;
    if (value.isMap()) check(value, schema, outer);
    for (const Node& item : Field(value).items()) check(item, schema, outer);
    --nestedSchemas_;
  }

  void checkRestartPolicies(const Node& containers, const Enclosing& here) {
    for (const Field container : containers.children()) {
      const Field policy = container["restartPolicy"];
      if (!api::dropsRestartPolicy(server_, containers.key(), policy)) continue;
      reportDropped(*policy.node(), *api::findGate("ContainerRestartRules"), here);
    }
  }

  void reportDropped(const Node& value, const api::Gate& gate, const Enclosing& here) {
    const bool saysNothing = value.isScalar() ? value.isNull() || value.text() == "Default" : value.children().empty();
    if (saysNothing) return;
    for (const Enclosing* around = &here; around != nullptr; around = around->outer) {
      if (around->value.key() == "status") return;
    }

    const int since = gate.onByDefault.firstAfter(server_.version.minor);
    findings_.report(RuleId::droppedField, value,
                     fmt::format("Kubernetes {} accepts {} and then drops it, because the feature gate {} is off",
                                 server_.version.text(), quote(value.key()), gate.name),
                     fmt::format("remove it, or pass --feature-gates {}=true if the cluster turns the gate on{}",
                                 gate.name, since != 0 ? fmt::format("; it is on by default from 1.{}", since) : ""),
                     Aim::key);
    findings_.explain(value);
  }

  void checkUnique(const Node& list, std::string_view keys) {
    if (list.children().size() < 2) return;
    std::set<std::string> seen;
    for (const Node& item : list.children()) {
      const auto [key, isNew] = seen.insert(api::itemKey(item, keys));
      if (isNew) continue;
      findings_.report(RuleId::duplicateEntry, item,
                       fmt::format("{} has {} twice, which server-side apply refuses", quote(list.key()), quote(*key)),
                       "keep one of the two");
    }
  }

  template <typename Integer>
  void checkRange(const Node& value) {
    if (value.isString()) return;
    const auto number = value.integer();
    if (number && std::in_range<Integer>(*number)) return;
    findings_.report(RuleId::outOfRange, value,
                     fmt::format("{} does not fit in {} bits", shownValue(value, findings_), 8 * sizeof(Integer)),
                     fmt::format("the largest value that does is {}", std::numeric_limits<Integer>::max()));
  }

  void checkQuantity(const Node& value) {
    if (api::Quantity::of(value)) return;
    const std::string mended = mendedQuantity(value.text());
    const bool curable = couldFit(value.text(), {"", "1", "i", "1M"}, [](std::string_view text) {
      return api::Quantity::of(Node::scalar(Type::string, text)).has_value();
    });
    findings_.report(RuleId::malformedValue, value, quote(value.text()) + " is not a quantity",
                     mended.empty()
                         ? "write a number, with m, k, M, G, T, Ki, Mi, Gi or Ti straight after it if need be"
                         : "did you mean " + mended + "?",
                     Aim::value, cureIf(curable, value.text()));
  }

  void checkBytes(const Node& value) {
    const auto isByte = [](const Field item) { return !item || std::in_range<std::uint8_t>(item.integer(-1)); };
    if (value.isList() && !std::ranges::all_of(value.children(), isByte)) {
      return reportWrongType(value, Form::string, findings_);
    }
    if (decodeBase64(value.text()) || !mayReport()) return;
    const bool curable = couldFit(value.text(), {"", "A", "AA", "AAA", "="},
                                  [](std::string_view text) { return decodeBase64(text).has_value(); });
    findings_.report(RuleId::malformedValue, value, subjectOf(value, findings_) + " is not base64",
                     findings_.object().is("", "Secret") ? "encode it, or move it to stringData, which takes plain text"
                                                         : "encode it as base64, with its padding",
                     Aim::value, cureIf(curable, value.text()));
  }

  void checkTime(const Node& value, bool microseconds) {
    if (formats::isTimestamp(value.text(), microseconds)) return;
    findings_.report(
        RuleId::malformedValue, value, quote(value.text()) + " is not a timestamp",
        fmt::format("write it like 2024-05-01T12:00:00{}Z, or leave it out", microseconds ? ".000000" : ""));
  }

  const api::Server& server_;
  Findings& findings_;
  int nestedSchemas_ = 0;
  std::size_t faults_ = 0;
};

}  // namespace

bool hasTypeOf(Form form, const Node& value) {
  const Type type = value.type();
  switch (form) {
    case Form::any:
    case Form::nestedSchema:
      return true;
    case Form::object:
    case Form::map:
      return type == Type::map;
    case Form::list:
      return type == Type::list;
    case Form::boolean:
      return type == Type::boolean;
    case Form::int32:
    case Form::int64:
      return type == Type::integer;
    case Form::number:
      return type == Type::integer || type == Type::fraction;
    case Form::intOrString:
      return type == Type::integer || type == Type::string;
    case Form::quantity:
      return type == Type::integer || type == Type::fraction || type == Type::string;
    case Form::bytes:
      return type == Type::string || type == Type::list;
    default:
      return type == Type::string;
  }
}

void checkStructure(const Node& value, const Shape& shape, const api::Server& server, Findings& findings) {
  Decoder(server, findings).check(value, shape, nullptr);
}

}  // namespace preroll::validate
