#include "validate/structure/unknown_field.h"

#include "support/format.h"
#include "support/text.h"
#include "validate/structure/mismatch.h"

namespace preroll::validate {
namespace {

/// A place where a field could stand, whether or not the manifest has that place.
struct Home {
  const api::Shape* shape;
  Field field;
  FieldPath path;
};

/// The objects one level below these. Those that the manifest has come first, as the likelier.
std::vector<Home> oneLevelDown(const std::vector<Home>& homes) {
  std::vector<Home> written;
  std::vector<Home> others;
  for (const Home& home : homes) {
    for (const api::Member& member : home.shape->members()) {
      if (member.name() == "status" || member.name() == "managedFields") continue;
      Home next{&member.shape(), home.field[member.name()], home.path.member(member.name())};
      if (next.shape->form == api::Form::list) {
        next = {&next.shape->element(), next.field.items().empty() ? next.field : next.field.items().front(),
                next.path.item(0)};
      }
      if (next.shape->form == api::Form::object) (next.field ? written : others).push_back(std::move(next));
    }
  }
  written.insert(written.end(), others.begin(), others.end());
  return written;
}

bool couldHold(const api::Shape& shape, const Node& value) {
  const bool wantsMap = shape.form == api::Form::object || shape.form == api::Form::map;
  return value.isNull() || (value.isMap() == wantsMap && value.isList() == (shape.form == api::Form::list));
}

/// The nearest place that takes this member and does not have it: up to `reach` levels out, in, or across.
std::optional<Home> properHome(const Node& member, const Enclosing& here, const Node& root, int reach) {
  const auto takes = [&](const Home& home) {
    const api::Member* known = home.shape->find(member.key());
    return known != nullptr && couldHold(known->shape(), member) && !home.field[member.key()];
  };
  const auto homeAt = [&](const Enclosing& at) { return Home{&at.shape, at.value, pathOf(root, at.value)}; };
  std::vector<Home> inner = {homeAt(here)};
  const Enclosing* outer = here.outer;
  for (int distance = 1; distance <= reach; ++distance) {
    if (outer != nullptr) {
      if (Home home = homeAt(*outer); takes(home)) return home;
      outer = outer->outer;
    }
    inner = oneLevelDown(inner);
    if (distance == 2 && here.outer != nullptr) {
      for (const Home& sibling : oneLevelDown({homeAt(*here.outer)})) inner.push_back(sibling);
    }
    for (const Home& home : inner) {
      // Far off, a common name such as `name` would match by chance.
      if ((distance == 1 || home.field || member.key().size() > 6) && takes(home)) return home;
    }
  }
  return std::nullopt;
}

bool reportMisplaced(const Node& member, const Enclosing& here, int reach, Findings& findings) {
  const auto home = properHome(member, here, *findings.object().root, reach);
  if (!home) return false;
  findings.report(RuleId::unknownField, member, fmt::format("unknown field {} at this depth", quote(member.key())),
                  fmt::format("move it to {}", home->path.member(member.key()).text()), Aim::key);
  findings.explain(home->field ? home->field[member.key()] : home->field);
  return true;
}

}  // namespace

void reportUnknownField(const Node& member, const Enclosing& here, const api::Server& server, Findings& findings) {
  if (const api::Member* other = here.shape.find(member.key())) {
    const int since = other->minors.firstAfter(server.version.minor);
    findings.report(RuleId::unknownField, member,
                    fmt::format("Kubernetes 1.{} has no field {}", server.version.minor, quote(member.key())),
                    since != 0 ? fmt::format("it came in 1.{}: remove it, or set --kubernetes-version", since)
                               : "remove it: only earlier versions have it",
                    Aim::key);
    return;
  }
  std::vector<std::string_view> known;
  for (const api::Member& candidate : here.shape.members()) {
    if (candidate.minors.has(server.version.minor)) known.push_back(candidate.name());
  }
  if (reportMisplaced(member, here, 1, findings) || reportMisspelling(here.value, member, known, findings)) return;
  if (!reportMisplaced(member, here, 3, findings)) reportUnknown(member, known, findings);
}

}  // namespace preroll::validate
