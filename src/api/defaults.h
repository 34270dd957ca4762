#pragma once

#include "api/schema.h"
#include "manifest/edit.h"

namespace preroll::api {

/// What the server fills in on an object of one shape.
class Defaults {
 public:
  static const Defaults& of(const Shape& shape);

  bool empty() const { return constants_.empty() && compute_ == nullptr && implied_.empty(); }

  /// The draft's nulls and zero values must be gone already. What this adds is defaulted in turn by the caller.
  void fill(const Server& server, Draft& draft) const;

 private:
  explicit Defaults(const Shape& shape);

  std::vector<std::pair<const Member*, Node>> constants_;
  void (*compute_)(Draft&) = nullptr;
  std::vector<const Member*> implied_;
  bool isPodSpec_;
};

/// Whether the server drops the `restartPolicy` of a container in that list of a pod spec. Its gate covers only some
/// values, so the tables cannot say.
bool dropsRestartPolicy(const Server& server, std::string_view list, const Field& policy);

}  // namespace preroll::api
