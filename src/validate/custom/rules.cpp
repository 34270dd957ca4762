#include "validate/custom/rules.h"

#include <re2/re2.h>

#include "cel/values/tree.h"
#include "formats/patterns.h"
#include "manifest/unknown_value.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::validate {
namespace {

/// A value, and what the server knows of its past.
struct Correlated {
  const Node& value;
  const Node* old;
  const Correlated* parent = nullptr;

  /// An item that cannot be matched with an old one counts as unchanged if its list is.
  bool isUnchanged() const {
    return old != nullptr ? sameValue(value, *old) : parent != nullptr && parent->isUnchanged();
  }
};

/// Only the items of a map list have a past.
const Node* formerItem(const Node& item, const Node* oldList, const Node& schema) {
  const auto keys = oldList != nullptr ? Field(schema)["x-kubernetes-list-map-keys"].items() : std::span<const Node>();
  if (keys.empty()) return nullptr;
  if (!oldList->isList()) return oldList;
  const auto hasSameKeys = [&](const Node& old) {
    return std::ranges::all_of(keys, [&](const Node& key) {
      const Node* now = item.find(key.text());
      const Node* then = old.find(key.text());
      return now != nullptr && then != nullptr ? sameValue(*now, *then) : now == then;
    });
  };
  const auto found = std::ranges::find_if(oldList->children(), hasSameKeys);
  return found != oldList->children().end() ? &*found : nullptr;
}

/// `.a['b.c']` below a value. The keys go into the arena.
Field atFieldPath(Field field, std::string_view path, Arena& arena) {
  const RE2& step = *formats::compiledPattern(R"(\.([^.\[]+)|\['((?:[^'\\]|\\.)*)'\])");
  re2::StringPiece rest(path.data(), path.size());
  for (std::string plain, quoted; RE2::Consume(&rest, step, &plain, &quoted);) {
    replaceAll(quoted, "\\'", "'");
    field = field[arena.copy(plain + quoted)];
  }
  return field;
}

std::string_view prefixFor(std::string_view reason) {
  if (reason == "FieldValueForbidden") return "Forbidden: ";
  return reason == "FieldValueRequired"    ? "Required value: "
         : reason == "FieldValueDuplicate" ? "Duplicate value: "
                                           : "";
}

class RuleChecker {
 public:
  RuleChecker(const RuleInput& input, const api::Server& server, Findings* findings)
      : input_(input), ratchets_(server.gate("CRDValidationRatcheting")), findings_(findings) {}

  bool run(const RuleTree& tree) {
    visit(tree, {*input_.object, input_.old});
    return isAccepted_;
  }

 private:
  void visit(const RuleTree& tree, const Correlated& place) {
    if (place.value.isNull() || isUnknownField(place.value)) return;
    for (const SchemaRule& rule : tree.rules) check(rule, *tree.schema, place);
    for (const RuleTree& property : tree.properties) {
      if (const Node* member = place.value.find(property.schema->key())) visitMember(property, *member, place);
    }
    for (const RuleTree& element : tree.elements) {
      for (const Node& child : place.value.children()) {
        if (place.value.isMap()) {
          visitMember(element, child, place);
        } else {
          visit(element, {child, formerItem(child, place.old, *tree.schema), &place});
        }
      }
    }
  }

  void visitMember(const RuleTree& tree, const Node& member, const Correlated& map) {
    // An old value that is unknown stands for all that is below it.
    const Node* old = map.old != nullptr && map.old->isMap() ? map.old->find(member.key()) : map.old;
    visit(tree, {member, old != nullptr && !old->isNull() ? old : nullptr, &map});
  }

  void check(const SchemaRule& rule, const Node& schema, const Correlated& place) {
    const cel::Program& program = *rule.program;
    const bool isTransition = program.reads("oldSelf");
    const bool takesOptional = isTransition && rule.written["optionalOldSelf"].isTrue();
    if (isTransition && (!input_.isSent || (place.old == nullptr && !(takesOptional && ratchets_)))) return;

    std::array<cel::Binding, 2> bindings = {{{"self"}, {"oldSelf"}}};
    const cel::Value bound = evaluation_.withinLimit([&] {
      bindings[0].value = cel::valueOf(place.value, &schema, evaluation_);
      if (!isTransition) return cel::Value();
      cel::Value& old = bindings[1].value;
      old = place.old != nullptr ? cel::valueOf(*place.old, &schema, evaluation_) : cel::Value::ofOptional(nullptr);
      if (takesOptional && place.old != nullptr && !old.isFault()) old = evaluation_.optional(old);
      return cel::Value();
    });
    const cel::Value result = bound.isFault() ? bound : program.run(bindings, evaluation_);
    if (result.isTrue()) return;
    if (result.is(cel::Kind::unknown)) return noteUnknown(program, result, place);

    const bool isRatcheted = ratchets_ && !isTransition && !result.isFault() && place.isUnchanged();
    const bool isExcused = isRatcheted || !input_.isSent;
    isAccepted_ = isAccepted_ && isExcused;
    if (findings_ == nullptr) return;
    const Field field =
        result.isFault() ? Field(place.value) : atFieldPath(place.value, rule.written["fieldPath"].string(), keys_);
    findings_->reportAlso(
        RuleId::brokenSchemaRule, asWritten(field),
        messageOf(rule, result, bindings) + (isExcused ? "; this passes only because the value is unchanged" : ""),
        "the CRD requires " + program.excerpt(), isExcused ? Severity::warning : Severity::error);
  }

  std::string messageOf(const SchemaRule& rule, const cel::Value& result, std::span<const cel::Binding> bindings) {
    const std::string_view fixed = trimmed(rule.written["message"].string());
    const std::string named = fixed.empty() ? rule.program->excerpt() : cutShort(fixed, limits::messageBytes);
    // Both of these may repeat a value.
    const bool isSecret = findings_->object().isSecret();
    if (result.isFault())
      return fmt::format("{} evaluating rule: {}", isSecret ? "an error" : cutShort(result.text(), 200), named);
    const std::string_view computing = isSecret ? "" : rule.written["messageExpression"].string();
    const auto computed = computing.empty() ? std::nullopt : cel::Program::of(computing).message(bindings, evaluation_);
    return fmt::format("{}{}", prefixFor(rule.written["reason"].string()),
                       computed.value_or(fixed.empty() ? "failed rule: " + named : named));
  }

  void noteUnknown(const cel::Program& program, const cel::Value& unknown, const Correlated& place) {
    if (findings_ == nullptr) return;
    const Object& object = findings_->object();
    const auto& fault = program.syntaxFault();
    findings_->reportAlso(
        RuleId::uncheckedSchemaRule, asWritten(place.value),
        fmt::format("a rule in the schema of {} {} was not evaluated, because it {}", object.apiVersion, object.kind,
                    fault ? fmt::format("does not parse: in {}, at {}, {}", program.excerpt(),
                                        program.placeOf(fault->offset), fault->message)
                          : fmt::format("depends on {}", unknown.text())),
        "`kubectl apply --dry-run=server` checks the rest", Severity::note);
  }

  Field asWritten(const Field& field) const { return originOf(field, *input_.object, *findings_->object().root); }

  const RuleInput& input_;
  bool ratchets_;
  Findings* findings_;
  cel::Evaluation evaluation_;
  Arena keys_{256};
  bool isAccepted_ = true;
};

}  // namespace

bool checkRules(const RuleTree& tree, const RuleInput& input, const api::Server& server, Findings* findings) {
  return RuleChecker(input, server, findings).run(tree);
}

}  // namespace preroll::validate
