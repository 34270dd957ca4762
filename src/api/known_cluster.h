#pragma once

#include <deque>
#include <set>

#include "api/snapshot.h"

namespace preroll::api {

/// What --cluster and --live say is in a cluster already. Filled first, and then safe to share between threads.
class KnownCluster {
 public:
  KnownCluster() = default;
  /// What both know. The objects of `later` are the newer ones.
  KnownCluster(std::shared_ptr<const KnownCluster> earlier, std::shared_ptr<const KnownCluster> later)
      : parts_{std::move(earlier), std::move(later)} {}

  /// What kubectl or `preroll snapshot` printed. Throws Failure for anything else.
  void addFile(const std::string& name, std::string text);
  void add(Manifest manifest);
  /// For objects that have only the fields which a snapshot keeps.
  void addExcerpts(Manifest manifest) { index_.add(files_.emplace_back(std::move(manifest)).objects); }
  /// Every object of the kind is here: in that namespace, or in all.
  void markListed(std::string_view kind, std::string_view ns) { listed_.emplace(kind, ns); }
  /// Objects of the kind may be missing, since they could not be read.
  void markUnread(std::string_view kind) { unread_.emplace(kind); }
  void markNodeAutoscaler() { hasNodeAutoscaler_ = true; }

  /// Those on that shelf, or on any. One that is given twice is found twice.
  std::vector<const Object*> find(GroupKind kind, std::optional<Shelf> shelf) const;
  /// Whether an object that is not found is absent: its kind was listed, or others of it are beside it.
  bool hasAll(GroupKind kind, std::string_view ns) const;

  /// The objects that are here with all their values, which leaves of a snapshot only the CRDs.
  std::vector<const Object*> wholeObjects() const;
  std::set<std::string> unreadKinds() const;
  /// Findings about files that give fewer objects than they were meant to.
  Diagnostics losses() const;
  /// Whether the Cluster Autoscaler was seen to report its status.
  bool hasNodeAutoscaler() const;
  /// As the server gave it to a snapshot; may be empty.
  std::string_view version() const { return version_; }

 private:
  void readHeader(const Field& header, const std::string& name);

  std::vector<std::shared_ptr<const KnownCluster>> parts_;
  std::deque<Manifest> files_;
  std::vector<const Object*> whole_;
  ObjectIndex index_;
  std::vector<std::unique_ptr<Snapshot>> snapshots_;
  std::set<std::pair<std::string, std::string>> listed_;
  std::set<std::string> unread_;
  Diagnostics losses_;
  std::string version_;
  bool hasNodeAutoscaler_ = false;
};

}  // namespace preroll::api
