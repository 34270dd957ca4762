#include "admission/policies/review.h"

#include "admission/policies/late_defaults.h"
#include "cel/values/tree.h"
#include "manifest/unknown_value.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/validate.h"

namespace preroll::admission {

std::string_view Review::operation() const {
  return request.operation == Operation::create   ? "CREATE"
         : request.operation == Operation::update ? "UPDATE"
                                                  : "DELETE";
}

const Node* Review::newTree() {
  if (newTree_ == nullptr && request.operation != Operation::remove)
    newTree_ = asSeenByPolicies(object, false, request, resource, surroundings.target(), server, arena);
  return newTree_;
}

const Node* Review::oldTree() {
  if (oldTree_ != nullptr || request.operation == Operation::create) return oldTree_;
  const Object& old = request.old != nullptr ? *request.old : object;
  const bool isConverted = old.apiVersion != object.apiVersion;
  oldTree_ = isConverted ? unknownValue("the old object in this version", arena).storedIn(arena)
                         : asSeenByPolicies(old, true, request, resource, surroundings.target(), server, arena);
  return oldTree_;
}

const Node* Review::requestTree() {
  if (requestTree_ != nullptr) return requestTree_;
  const auto named = [&](std::string_view key, std::string_view name) {
    Draft triple({}, arena);
    triple.setText("group", object.group);
    triple.setText("version", object.version());
    triple.setText(key, name);
    return triple.finish();
  };
  Draft draft({}, arena);
  draft.setText("uid", "");
  for (const std::string_view key : {"kind", "requestKind"}) draft.set(key, named("kind", object.kind));
  for (const std::string_view key : {"resource", "requestResource"}) draft.set(key, named("resource", resource.plural));
  const Field metadata = Field(*(newTree() != nullptr ? newTree() : oldTree()))["metadata"];
  draft.fill("name", metadata["name"]);
  draft.fill("namespace", object.is("", "Namespace") ? metadata["name"] : metadata["namespace"]);
  draft.setText("operation", operation());
  draft.set("userInfo", unknownValue("the user who makes the request", arena));
  draft.set("options", unknownValue("the request's options", arena));
  draft.set("dryRun", Node::scalar(Type::boolean, "false"));
  return requestTree_ = draft.finish().storedIn(arena);
}

const Node* Review::namespaceTree() {
  if (resource.isNamespaced == false) return nullptr;
  if (facts.isKnown && resource.isNamespaced) return facts.tree;
  const std::string what = fmt::format("Namespace {}", quote(object.effectiveNamespace()));
  if (!resource.isNamespaced && object.ns.empty())
    return unknownValue("whether the kind has namespaces", arena).storedIn(arena);
  if (facts.isKnown) return facts.tree;
  const Node withLabels = withValue(*facts.tree, {"metadata", "labels"}, unknownValue(what, arena), arena);
  return withValue(withLabels, {"metadata", "annotations"}, unknownField(what, arena), arena).storedIn(arena);
}

const Node* Review::parameterTree(const Object& parameters) {
  Draft root(*validate::asStored(parameters, server, schemas, arena).root, arena);
  if (parameters.is("", "Secret")) addLateDefaults(parameters.kind, root);
  return root.finish().storedIn(arena);
}

std::vector<cel::Binding> Review::bindings(const Object* parameters, cel::Evaluation& evaluation) {
  const auto valueOf = [&](const Node* tree, bool isWatched = false) {
    return tree != nullptr ? cel::valueOf(*tree, nullptr, evaluation, isWatched) : cel::Value();
  };
  return {{"object", valueOf(newTree(), true)},
          {"oldObject", valueOf(oldTree())},
          {"params", valueOf(parameters != nullptr ? parameterTree(*parameters) : nullptr)},
          {"request", valueOf(requestTree())},
          {"namespaceObject", valueOf(namespaceTree())},
          {"variables", cel::Value::record()},
          {"authorizer", cel::Value::unknown("the authorizer")}};
}

Field Review::placeOf(const Node* seen) {
  const Field written = *request.written;
  const Field field = seen != nullptr && newTree_ != nullptr && !ancestry(*newTree_, *seen).empty()
                          ? originOf(*seen, *newTree_, *request.written)
                          : written;
  if (object.is("", "Secret") && !written["data"] && pathOf(*request.written, field).isWithin("data"_path))
    return written["stringData"];
  if (field.node() != written.node() && !isAmong(field.key(), {"kind", "apiVersion"})) return field;
  return written["metadata"]["name"] ? written["metadata"]["name"] : written;
}

}  // namespace preroll::admission
