#!/usr/bin/env python3
"""Plays random changes under the real scheduler, and holds `plan --live` and `plan --cluster` against how they end."""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cluster import Cluster, Json, program, running_cluster
from random_clusters import Case, random_case

ROOT = Path(__file__).resolve().parents[2]
BATCH = 40
QUIET_SECONDS = 3


@dataclass(frozen=True)
class Ending:
    outcome: str
    available: int
    messages: list[str]  # of the scheduler, for each pod that has no node
    available_before: int


def path_of(item: Json) -> str:
    space = item["metadata"].get("namespace")
    start = "/api/v1" if item["apiVersion"] == "v1" else f"/apis/{item['apiVersion']}"
    return f"{start}{f'/namespaces/{space}' if space else ''}/{item['kind'].lower()}s"


def apply(cluster: Cluster, items: list[Json]) -> None:
    done = cluster.kubectl("apply", "--filename=-", stdin="".join(map(json.dumps, items)))
    if done.returncode:
        sys.exit(done.stderr)


def wait_until_quiet(cluster: Cluster) -> None:
    """A controller whose pods were refused backs off, so each is written to before it counts as idle."""
    seen = None
    while True:
        for kind in ("replicasets", "statefulsets", "daemonsets"):
            for owner in cluster.request("GET", f"/apis/apps/v1/{kind}")["items"]:
                meta = owner["metadata"]
                path = f"/apis/apps/v1/namespaces/{meta['namespace']}/{kind}/{meta['name']}"
                cluster.send("PATCH", path, {"metadata": {"labels": {"touched": str(time.time_ns())}}})
        time.sleep(QUIET_SECONDS)
        pods = cluster.request("GET", "/api/v1/pods")["items"]
        now = {(pod["metadata"]["uid"], pod["status"]["phase"], pod["spec"].get("nodeName")) for pod in pods}
        if now == seen:
            return
        seen = now


def pods_of(cluster: Cluster, case: Case, phase: str = "") -> list[Json]:
    pods = cluster.request("GET", f"/api/v1/namespaces/{case.name}/pods?labelSelector=app%3Dweb")["items"]
    return [pod for pod in pods if phase in ("", pod["status"]["phase"])]


def ending_of(cluster: Cluster, case: Case, available_before: int) -> Ending:
    workload = cluster.request("GET", f"{path_of(case.new)}/web")
    pods, running = pods_of(cluster, case), pods_of(cluster, case, "Running")
    wanted = workload["spec"].get("replicas", workload["status"].get("desiredNumberScheduled"))
    updated = [pod for pod in running if pod["spec"]["containers"][0]["image"] == "a:2"]
    is_done = len(running if workload["kind"] == "ReplicaSet" else updated) == wanted == len(pods)
    conditions = [condition for pod in pods for condition in pod["status"].get("conditions", [])]
    messages = [one["message"].split(". ")[0] for one in conditions if one.get("reason") == "Unschedulable"]
    return Ending("complete" if is_done else "stalled", len(running), messages, available_before)


def judge(plan: Json, real: Ending, counts: Counter[str]) -> str:
    if "mayStall" in plan:
        counts["depend on choices"] += 1
        return ""
    if (plan["outcome"] == "stalled") != (real.outcome == "stalled"):
        return f"{plan['verdict']} But it is {real.outcome}: {real.messages}"
    counts[f"are certain to be {real.outcome}"] += 1
    reason = plan.get("stallReason", "")
    if "nodes are available" in reason:
        counts["stall in the scheduler's very words"] += any(reason.endswith(one) for one in real.messages)
        counts["stall for want of a node"] += 1
    # A manifest is taken to run, though a quota may have refused some of its pods.
    is_wrong = plan["start"]["available"] == real.available_before and real.available < plan["final"]["available"]
    return f"{plan['verdict']} But {real.available} are available" if is_wrong else ""


def play(cases: list[Case], preroll: Path, counts: dict[str, Counter[str]], record: Path | None) -> list[str]:
    with running_cluster(admission=True, scheduler=True) as cluster, tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(*args: str | Path) -> str:
            return subprocess.run([preroll, *args], cwd=folder, text=True, capture_output=True, check=False).stdout

        for item in (item for case in cases for item in case.cluster):
            cluster.send("POST", path_of(item), item)
        apply(cluster, [case.old for case in cases])
        wait_until_quiet(cluster)
        snapshot = run("snapshot", f"--kubeconfig={cluster.kubeconfig}")
        (folder / "cluster").write_text(snapshot)
        for side in ("old", "new"):
            (folder / f"{side}.json").write_text("".join(json.dumps(getattr(case, side)) for case in cases))
        sources = {
            "--live": ["--live", f"--kubeconfig={cluster.kubeconfig}"],
            "--cluster": ["--from=old.json", "--cluster=cluster"],
        }
        reports = {key: json.loads(run("plan", "new.json", "--format=json", *args)) for key, args in sources.items()}
        before = {case.name: len(pods_of(cluster, case, "Running")) for case in cases}
        apply(cluster, [case.new for case in cases])
        wait_until_quiet(cluster)
        endings = {case.name: ending_of(cluster, case, before[case.name]) for case in cases}
    faults = [
        f"{plan['namespace']}, {source}: {fault}"
        for source, report in reports.items()
        for plan in report["plans"]
        if (fault := judge(plan, endings[plan["namespace"]], counts[source]))
    ]
    if record:
        with record.open("a") as out:
            out.writelines(recording_of(case, json.loads(snapshot)["items"], endings[case.name]) for case in cases)
    return faults


def recording_of(case: Case, snapshot: list[Json], real: Ending) -> str:
    def is_own(meta: Json) -> bool:
        return case.name in (meta.get("namespace"), meta["name"].split("-")[0])

    around = [item for item in snapshot if is_own(item["metadata"])]
    line = {"id": case.name, "cluster": around, "old": case.old, "new": case.new, "outcome": real.outcome}
    counts = {"availableBefore": real.available_before, "available": real.available}
    return json.dumps({**line, **counts}, separators=(",", ":")) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/preroll")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the first case")
    parser.add_argument("--record", type=Path, help="adds each case to this file, in the form that the tests read")
    options = parser.parse_args()
    os.environ["PATH"] = f"{Path(program('kubectl')).parent}{os.pathsep}{os.environ['PATH']}"
    cases = [random_case(options.seed + index) for index in range(options.count)]
    counts: dict[str, Counter[str]] = {"--live": Counter(), "--cluster": Counter()}
    faults = []
    for first in range(0, len(cases), BATCH):
        faults += play(cases[first:][:BATCH], options.binary.resolve(), counts, options.record)
    for source, counted in counts.items():
        print(f"{source}: " + "; ".join(f"{number} {what}" for what, number in sorted(counted.items())))
    plans = 2 * len(cases)
    print(*faults, f"{plans - len(faults)} of {plans} plans agree, from seed {options.seed}", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
