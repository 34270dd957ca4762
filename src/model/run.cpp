#include "model/run.h"

#include <algorithm>
#include <functional>

namespace preroll::model {
namespace {

struct Cursor : Run {
  std::size_t samples = 0;  ///< How many of the log's samples are this cursor's own.
};

/// Moves a cursor on, and says whether to go on.
using Progression = std::function<bool(Cursor&)>;

std::vector<Count*> countersOf(Cursor& cursor) {
  std::vector<Count*> counters{&cursor.waits, &cursor.now.round, &cursor.state.currentReplicas};
  for (Group& group : cursor.state.groups) counters.push_back(&group.count);
  for (Revision& revision : cursor.state.revisions) counters.push_back(&revision.size);
  for (Count& count : cursor.now.started) counters.push_back(&count);
  for (Count& count : cursor.now.leaving) counters.push_back(&count);
  return counters;
}

/// Makes a move and gives what it added to each counter, or nothing if it changed more than counters.
std::vector<Count> measure(Cursor& cursor, const Progression& move, bool& goOn) {
  Cursor before = cursor;
  goOn = move(cursor);
  if (!goOn || before.state.revisions.size() != cursor.state.revisions.size() ||
      !std::ranges::equal(before.state.groups, cursor.state.groups, &Group::isLike)) {
    return {};
  }
  const std::vector<Count*> from = countersOf(before);
  std::vector<Count> gains;
  for (const Count* counter : countersOf(cursor)) gains.push_back(*counter - *from[gains.size()]);
  return gains;
}

/// Adds `times` the gains. False if that gives no possible state.
bool extrapolate(Cursor& cursor, const std::vector<Count>& gains, Count times) {
  const std::vector<Count*> counters = countersOf(cursor);
  for (std::size_t i = 0; i < counters.size(); ++i) {
    *counters[i] += gains[i] * times;
    if (gains[i] < 0 && *counters[i] <= 0) return false;
  }
  return true;
}

/// Skips the moves that would only repeat these gains. Every decision of a controller compares sums of counters, so
/// a move that does the same at two points of a line does the same between them.
void leap(Cursor& cursor, const Progression& move, const std::vector<Count>& gains) {
  bool growing = true;
  for (Count stride = 1; stride > 0;) {
    Cursor probe = cursor;
    bool goOn = false;
    if (extrapolate(probe, gains, stride) && measure(probe, move, goOn) == gains) {
      cursor = std::move(probe);
      stride *= growing ? 2 : 1;
    } else {
      growing = false;
      stride /= 2;
    }
  }
}

void repeat(Cursor& cursor, const Progression& move) {
  constexpr int plainMoves = 6;  // Most rollouts are over before a leap would pay.
  for (bool goOn = true; goOn;) {
    for (int i = 0; i < plainMoves; ++i) {
      if (!move(cursor)) return;
    }
    const std::vector<Count> gains = measure(cursor, move, goOn);
    if (!gains.empty()) leap(cursor, move, gains);
  }
}

class Driver {
 public:
  /// `startPods` makes some pods available, and says whether it could.
  Driver(const Spec& spec, std::function<bool(const Workload&)> startPods, std::vector<Sample>* log)
      : spec_(spec), startPods_(std::move(startPods)), log_(log) {}

  Run run(const State& start) {
    Cursor cursor = cursorAt(start);
    sample(cursor);
    finishRound(cursor);
    // An ordered StatefulSet with maxUnavailable repeats itself on two scales: pod by pod, and batch by batch.
    repeat(cursor, [&](Cursor& batch) {
      const Count firstRound = batch.now.round;
      repeat(batch, [&](Cursor& round) {
        const Count waits = round.waits;
        if (!startPods_({spec_, round.state, events_})) return false;
        finishRound(round);
        return round.waits == waits;
      });
      return batch.now.round > firstRound;
    });
    if (log_ != nullptr) log_->resize(cursor.samples);
    return cursor;
  }

 private:
  Cursor cursorAt(const State& start) const {
    Cursor cursor;
    cursor.state = start;
    cursor.bounds = Bounds::at(start.totals());
    const std::vector<Place> places = placesOf(spec_, start);
    TemplateId highest = spec_.podTemplate;
    for (const Revision& revision : start.revisions) highest = std::max(highest, revision.podTemplate);
    for (const Place& place : places) highest = std::max(highest, place.pod.podTemplate);
    for (const Group& group : start.misscheduled) highest = std::max(highest, group.pod.podTemplate);
    cursor.now = {-1, std::vector<Count>(highest + 1), std::vector<Count>(highest + 1)};
    for (const Place& place : places) cursor.now.started[place.pod.podTemplate] += place.count;
    for (const Group& group : start.misscheduled) cursor.now.started[group.pod.podTemplate] += group.count;
    return cursor;
  }

  void sample(Cursor& cursor) {
    if (log_ == nullptr) return;
    log_->resize(cursor.samples++);  // Drops those of probes that failed.
    log_->push_back(cursor.now);
  }

  void finishRound(Cursor& cursor) {
    repeat(cursor, [this](Cursor& syncing) { return syncOnce(syncing); });
    ++cursor.now.round;
    sample(cursor);
  }

  bool syncOnce(Cursor& cursor) {
    events_.clear();
    const bool acted = sync({spec_, cursor.state, events_});
    bool waited = false;
    for (const Event& event : events_) {
      if (event.action == Action::scale) cursor.bounds.include(event.totals);
      const TemplateId podTemplate = event.pod.podTemplate;
      if (event.action == Action::create || event.to > event.from) {
        cursor.now.started[podTemplate] += event.count;
      } else if (event.wait == Wait::no) {
        cursor.now.leaving[podTemplate] += event.count;
      } else {
        cursor.now.started[podTemplate] -= event.count;
      }
      if (event.wait == Wait::forEach) cursor.waits += event.count;
      waited = waited || event.wait == Wait::forAll;
    }
    if (waited) ++cursor.waits;
    cursor.bounds.include(cursor.state.totals());
    return acted;
  }

  const Spec& spec_;
  std::function<bool(const Workload&)> startPods_;
  std::vector<Sample>* log_;
  Events events_;
};

}  // namespace

Run runPodByPod(const Spec& spec, const State& start, const Constraints& constraints, Order order) {
  const auto startOne = [&](const Workload& workload) { return startNext(workload, constraints, order); };
  return Driver(spec, startOne, nullptr).run(start);
}

Run runInWaves(const Spec& spec, const State& start, const Constraints& constraints, std::vector<Sample>& samples) {
  return Driver(
             spec, [&](const Workload& workload) { return makeAllAvailable(workload, constraints); }, &samples)
      .run(start);
}

}  // namespace preroll::model
