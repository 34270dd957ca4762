#include "appliers/request/client_side.h"

#include "api/schema.h"
#include "api/stored.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/labels.h"

namespace preroll::appliers {
namespace {

using validate::server::mostAnnotationBytes;

/// No less than the size of the value as JSON, without reading any text.
std::size_t sizeBound(const Node& value) {
  std::size_t bytes = 6 * (value.key().size() + value.text().size()) + 32;
  for (const Node& child : value.children()) bytes += sizeBound(child);
  return bytes;
}

/// With its quotes, as kubectl writes it, which also escapes what HTML would read as markup.
std::size_t quotedSize(std::string_view text) {
  std::size_t bytes = text.size() + 2;
  for (const char c : text) {
    if (std::string_view("\"\\\n\r\t\b\f").find(c) != std::string_view::npos) {
      bytes += 1;
    } else if (c == '<' || c == '>' || c == '&' || static_cast<unsigned char>(c) < ' ') {
      bytes += 5;
    }
  }
  return bytes;
}

std::size_t jsonSize(const Node& value) {
  if (value.isScalar()) return value.isString() ? quotedSize(value.text()) : value.canonicalText().size();
  std::size_t bytes = 1;
  for (const Node& child : value.children()) {
    if (child.key() == api::lastAppliedAnnotation) continue;
    bytes += jsonSize(child) + (value.isMap() ? quotedSize(child.key()) + 2 : 1);
  }
  return std::max<std::size_t>(bytes, 2);
}

}  // namespace

void checkAnnotationSize(Findings& findings) {
  const Object& object = findings.object();
  if (sizeBound(*object.root) < mostAnnotationBytes / 2) return;
  const Field annotations = object["metadata"]["annotations"];
  std::size_t own = 0;
  for (const Node& annotation : annotations.members()) {
    if (annotation.key() != api::lastAppliedAnnotation) own += annotation.key().size() + annotation.text().size();
  }
  // The copy ends in a line end, and always names the object's annotations and namespace.
  std::size_t added = 1 + (annotations ? 0 : std::string_view(R"("annotations":{},)").size());
  if (const api::Kind* kind = api::findKind(object);
      kind != nullptr && kind->namespaced && !object["metadata"]["namespace"]) {
    added += std::string_view(R"("namespace":,)").size() + quotedSize(object.effectiveNamespace());
  }
  const std::size_t total = own + api::lastAppliedAnnotation.size() + jsonSize(*object.root) + added;
  if (total <= mostAnnotationBytes || own > mostAnnotationBytes) return;
  findings.report(RuleId::tooLargeToApply, annotations,
                  fmt::format("client-side apply copies the object into an annotation, which brings its annotations to "
                              "{} bytes; the limit is {}",
                              total, mostAnnotationBytes),
                  "apply it with --server-side, and pass that to preroll too, or split it");
}

void reportLost(const LostItem& lost, Findings& findings) {
  using How = LostItem::How;
  const std::string_view fate = lost.how == How::deleted ? "can delete this entry too, as it removes"
                                : lost.how == How::added ? "merges this entry into"
                                                         : "makes this entry's changes to";
  findings.report(RuleId::lostByApply, lost.item,
                  fmt::format("client-side apply {} another with {} {}", fate, lost.mergeKey,
                              quote(api::itemKey(lost.item, lost.mergeKey))),
                  lost.how == How::deleted
                      ? "make this change with `kubectl replace`"
                      : "make this change with `kubectl apply --server-side` or `kubectl replace`");
}

}  // namespace preroll::appliers
