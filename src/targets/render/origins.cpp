#include "targets/render/origins.h"

#include <algorithm>

#include "support/text.h"
#include "targets/render/source_map.h"

namespace preroll::targets {
namespace {

/// Finds the node of an origin that is most like a rendered one.
class Likeness {
 public:
  Likeness(std::span<const Node* const> steps, Aim aim) : steps_(steps), wanted_(*steps.back()), aim_(aim) {}

  void search(const Origin& origin) {
    origin_ = &origin;
    if (origin.root != nullptr) visit(*origin.root);
  }

  std::optional<Location> best() const {
    if (bestNode_ == nullptr) return std::nullopt;
    return bestOrigin_->locate(*bestNode_, bestNode_->key() == wanted_.key() ? aim_ : Aim::value);
  }

 private:
  void visit(const Node& node) {
    trail_.push_back(&node);
    if (const std::size_t score = scoreOf(node); score > bestScore_) {
      bestScore_ = score;
      bestNode_ = &node;
      bestOrigin_ = origin_;
    }
    for (const Node& child : node.children()) visit(child);
    trail_.pop_back();
  }

  /// How many keys and names on the way to the node are also on the way to the wanted one.
  std::size_t sharedSteps() const {
    const auto nameOf = [](const Node* step) {
      return step->key().empty() ? Field(*step)["name"].string() : step->key();
    };
    return static_cast<std::size_t>(std::ranges::count_if(steps_, [&](const Node* step) {
      return !nameOf(step).empty() && std::ranges::count(trail_, nameOf(step), nameOf) > 0;
    }));
  }

  std::size_t scoreOf(const Node& node) const {
    constexpr std::size_t tier = 1000;
    constexpr std::size_t shortestTelling = 3;
    const bool sameKey = !node.key().empty() && node.key() == wanted_.key();
    if (!wanted_.isScalar()) return sameKey && sameValue(node, wanted_) ? 4 * tier + sharedSteps() : 0;
    const std::string_view text = node.text();
    const std::string_view whole = wanted_.text();
    if (text.empty() || node.isNull()) return 0;
    if (text == whole) {
      if (sameKey) return 4 * tier + sharedSteps();
      // Small numbers and booleans are everywhere.
      const std::string key = lowercase(node.key());
      const bool isTelling = (text.size() >= shortestTelling && node.type() != Type::boolean) ||
                             isAmong(key, {"value", "count"}) || sharedSteps() > 0 ||
                             (wanted_.key() == "replicas" && contains(key, "replica"));
      return isTelling ? 3 * tier + sharedSteps() : 0;
    }
    if (wanted_.key() != "image") return 0;
    // An image is put together from parts, and its tag is the one that people edit.
    if (text.ends_with('=' + std::string(whole))) return 3 * tier;
    const bool isTag = whole.ends_with(':' + std::string(text)) || whole.ends_with('@' + std::string(text));
    return isTag ? 2 * tier + std::min(text.size(), tier - 1) : 0;
  }

  std::span<const Node* const> steps_;
  const Node& wanted_;
  Aim aim_;
  std::vector<const Node*> trail_;
  const Origin* origin_ = nullptr;
  const Origin* bestOrigin_ = nullptr;
  const Node* bestNode_ = nullptr;
  std::size_t bestScore_ = 0;
};

class OriginMap : public SourceMap {
 public:
  OriginMap(std::vector<Origin> origins, std::function<Location(const Object&, const Field&, Aim)> otherwise)
      : origins_(std::move(origins)), otherwise_(std::move(otherwise)) {}

  Location trace(const Object& object, const Field& field, Aim aim) const override {
    const auto found = field.node() != nullptr ? findInOrigins(origins_, stepsTo(object, field), aim) : std::nullopt;
    return found ? *found : otherwise_(object, field, aim);
  }

 private:
  std::vector<Origin> origins_;
  std::function<Location(const Object&, const Field&, Aim)> otherwise_;
};

Position placeInOwnText(const Node& node, Aim aim) {
  return (aim == Aim::key || !node.isScalar()) && node.keyPosition().line > 0 ? node.keyPosition() : node.position();
}

const Node* rootOf(const Manifest& parsed) {
  return parsed.broken || parsed.documents.empty() ? nullptr : parsed.documents.front();
}

}  // namespace

Origin originIn(const Object& object, const Field& field) {
  return {field.node(),
          [object](const Node& node, Aim aim) { return withoutNeighbours(object.locate(node, aim), node); }};
}

Origin originInText(const Object& object, const Field& field, std::string text, const Tree& tree) {
  const auto parsed = std::make_shared<Manifest>(parseDocuments("", std::move(text)));
  const auto locate = [object, field, parsed, tree](const Node& node, Aim aim) {
    Location whole = object.locate(field);
    whole.excerpt = {};
    // The string is a block below that place, or else all of that file. Either way, the node's line stands there.
    const Position inner = placeInOwnText(node, aim);
    const std::vector<std::string_view> own = split(parsed->source->text(), '\n');
    const Source file(whole.file, tree.textOf(whole.file));
    const std::vector<std::string_view> lines = split(file.text(), '\n');
    for (const std::uint32_t line : {whole.position.line + inner.line, inner.line}) {
      if (inner.line == 0 || inner.line > own.size() || line > lines.size()) continue;
      const std::size_t indent = lines[line - 1].find(own[inner.line - 1]);
      if (indent == std::string_view::npos) continue;
      whole = withoutNeighbours(file.locate({line, inner.column + static_cast<std::uint32_t>(indent)}), node);
      break;
    }
    if (object.nearSecret) whole.excerpt = {};
    return whole;
  };
  return {rootOf(*parsed), locate};
}

Origin originInFile(const Tree& tree, const std::string& path) {
  const auto parsed = std::make_shared<Manifest>(tree.documentsOf(path));
  return {rootOf(*parsed), [parsed](const Node& node, Aim aim) {
            return withoutNeighbours(parsed->source->locate(placeInOwnText(node, aim)), node);
          }};
}

std::optional<Location> findInOrigins(std::span<const Origin> origins, std::span<const Node* const> steps, Aim aim) {
  if (steps.empty()) return std::nullopt;
  Likeness likeness(steps, aim);
  for (const Origin& origin : origins) likeness.search(origin);
  return likeness.best();
}

std::unique_ptr<SourceMap> makeOriginMap(std::vector<Origin> origins,
                                         std::function<Location(const Object&, const Field&, Aim)> otherwise) {
  return std::make_unique<OriginMap>(std::move(origins), std::move(otherwise));
}

}  // namespace preroll::targets
