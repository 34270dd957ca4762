#!/usr/bin/env python3
"""Plays fresh random scenarios against the real controllers, and lists where preroll says otherwise.

Three checks: `simulate` on whole scenarios, `plan --live` on a half-finished rollout, and times on a real clock.
The controllers race, so a case that differs is played again before it counts.
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import random_scenarios
from cluster import Cluster, Json, program, running_cluster
from player import Journal, Player, in_canonical_order, is_ready

PLAYS = 3
STARTUP, MIN_READY, DEADLINE = 3, 6, 15
CLOCK_CASES: list[tuple[str, str, Json]] = [
    ("Deployment", "app:2", {"replicas": 4}),
    ("Deployment", "app:2", {"replicas": 3, "strategy": {"type": "Recreate"}}),
    ("StatefulSet", "app:2", {"replicas": 3}),
    ("DaemonSet", "app:2", {"updateStrategy": {"rollingUpdate": {"maxUnavailable": 2}}}),
    ("Deployment", random_scenarios.BROKEN, {"replicas": 4, "progressDeadlineSeconds": DEADLINE}),
]


def comparable(steps: list[Json], scenario: Json) -> list[Json]:
    """Keeps of each step what can be seen from outside."""
    kept = []
    for step in steps:
        unseen = {"available", "pods"} | ({"revision"} if step["action"] == "delete" else set())
        kept.append({key: value for key, value in step.items() if key not in unseen})
    return in_canonical_order(kept, scenario)


def difference(what: str, ours: list[Any], real: list[Any]) -> str | None:
    for index, (said, seen) in enumerate(itertools.zip_longest(ours, real)):
        if said != seen:
            return f"{what} {index}: preroll says {said}, the cluster {seen}"
    return None


class Judge:
    """Each check plays one scenario, and gives what differs or None."""

    def __init__(self, cluster: Cluster, binary: Path, gates: str) -> None:
        self.cluster, self.binary, self.journal = cluster, binary, Journal(cluster)
        self.flags = ["--format=json", f"--kubernetes-version={cluster.request('GET', '/version')['gitVersion']}"]
        self.flags += [f"--feature-gates={gates}"]
        self.names = itertools.count()

    def player(self, scenario: Json) -> Player:
        return Player(self.cluster, self.journal, f"case-{next(self.names)}", scenario)

    def preroll(self, *args: str | Json) -> Json:
        """Gives the only plan. An argument that is not text is passed as a file."""
        path = f"{Path(program('kubectl')).parent}{os.pathsep}{os.environ['PATH']}"
        with tempfile.TemporaryDirectory() as scratch:
            words = [arg if isinstance(arg, str) else f"{index}.json" for index, arg in enumerate(args)]
            for word, arg in zip(words, args):
                if not isinstance(arg, str):
                    Path(scratch, word).write_text(json.dumps(arg), encoding="utf-8")
            env = os.environ | {"PATH": path, "KUBECONFIG": str(self.cluster.kubeconfig), "KUBECACHEDIR": scratch}
            command = [str(self.binary), *words, *self.flags]
            done = subprocess.run(command, cwd=scratch, env=env, capture_output=True, check=False)
        plans: list[Json] = json.loads(done.stdout or "{}").get("plans", [])
        if len(plans) != 1:
            raise RuntimeError(f"preroll gave no plan: {(done.stderr or done.stdout)[:400]!r}")
        return plans[0]

    def simulation(self, scenario: Json) -> str | None:
        player = self.player(scenario)
        player.play(scenario["steps"])
        plan = self.preroll("simulate", scenario)
        states = [
            {key: state[key] for key in ("available", "pods", "conditions") if key in state}
            | {"refused": state.get("refused", False)}
            | {"history": [row["revision"] for row in state.get("revisions", []) if plan["kind"] != "ReplicaSet"]}
            for state in plan["states"]
        ]
        steps = difference("step", comparable(plan["steps"], scenario), comparable(player.steps, scenario))
        return steps or difference("state", states, player.states)

    def live(self, scenario: Json) -> str | None:
        *before, change, finish = scenario["steps"]
        player = self.player(scenario)
        player.play(before)
        what = [before[-2]["apply"], "--undo"] if change == "undo" else [change["apply"]]
        where = [f"--kubeconfig={self.cluster.kubeconfig}", f"--namespace={player.namespace}"]
        plan = self.preroll("plan", *what, "--live", *where)
        player.steps.clear()
        player.play([change, finish])
        if plan["change"] == "rejected":
            return None if player.states[-2]["refused"] else "preroll rejects what the cluster accepts"
        ours, real = ([step | {"after": 0} for step in steps] for steps in (plan["steps"], player.steps))
        end = {key: player.states[-1][key] for key in ("available", "pods", "history")}
        steps = difference("step", comparable(ours, scenario), comparable(real, scenario))
        return steps or difference("end", [plan["final"]], [end])

    def clock(self, scenario: Json) -> str | None:
        old, ready, new = scenario["steps"]
        told = [f"--startup={STARTUP}", f"--nodes={scenario['nodes']}"]
        predicted = self.preroll("plan", new["apply"], "--from", old["apply"], *told)
        fails = random_scenarios.BROKEN in json.dumps(new)
        seconds = predicted["time"]["deadlineSeconds" if fails else "seconds"]
        player = self.player(scenario)
        player.play([old, ready])
        player.act("apply", new["apply"])
        took = time_rollout(player, predicted["replicas"], limit=2 * seconds)
        print(f"clock: {player.kind} {'times out' if fails else 'completes'} after {took:.1f} s, planned {seconds} s")
        # Timestamps are whole seconds, so each wave may be off by one.
        tolerance = 1 + seconds / (STARTUP + MIN_READY)
        return None if abs(took - seconds) <= tolerance else f"took {took:.1f} s, not {seconds}"


def time_rollout(player: Player, replicas: int, limit: float) -> float:
    """Makes each pod ready STARTUP seconds after it appears, until the status tells that the rollout is over."""
    start = time.monotonic()
    born: dict[str, float] = {}
    while (elapsed := time.monotonic() - start) < limit:
        player.read_journal()
        for pod in filter(player.can_become_ready, player.pods()):
            if elapsed - born.setdefault(pod["metadata"]["uid"], elapsed) >= STARTUP:
                player.set_ready(pod, "True", since=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()))
                born[pod["metadata"]["uid"]] = limit
        (status,) = (workload["status"] for workload in player.objects[player.kind].values())
        replaced = [pod["metadata"]["uid"] in born and is_ready(pod) for pod in player.pods()] == [True] * replicas
        if replaced and status.get("availableReplicas", status.get("numberAvailable")) == replicas:
            break
        if player.kind == "Deployment" and player.conditions()["Progressing"]["status"] == "False":
            break
        time.sleep(0.05)
    return elapsed


def clock_scenario(kind: str, image: str, spec: Json) -> Json:
    slow = spec | {"minReadySeconds": MIN_READY}
    old, new = (random_scenarios.workload(kind, each, slow) for each in ("app:1", image))
    return random_scenarios.scenario_of([{"apply": old}, {"ready": "all"}, {"apply": new}])


def run_check(name: str, check: Callable[[Json], str | None], scenarios: list[Json], jobs: int) -> bool:
    def plays_needed(scenario: Json) -> int:
        """0 if no play agrees."""
        faults: list[str] = []
        for _ in range(PLAYS):
            try:
                fault = check(scenario)
            except (RuntimeError, LookupError, OSError) as error:
                fault = repr(error)
            if fault is None:
                break
            faults.append(fault)
        if faults:
            verdict = "differs" if len(faults) == PLAYS else "raced"
            print(f"{name} {verdict}: {json.dumps({'faults': faults, 'scenario': scenario})}", flush=True)
        return 0 if len(faults) == PLAYS else len(faults) + 1

    with ThreadPoolExecutor(jobs) as pool:
        plays = list(pool.map(plays_needed, scenarios))
    print(f"{name}: {sum(map(bool, plays))} of {len(plays)} agree, {plays.count(1)} at the first play", flush=True)
    return all(plays)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("build/preroll"))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--scenarios", type=int, default=100, help="how many to simulate, for each gate setting")
    parser.add_argument("--live", type=int, default=12, help="how many to plan with --live, for each gate setting")
    parser.add_argument("--clock", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--gate", choices=["off", "on", "both"], default="both", help="MaxUnavailableStatefulSet")
    parser.add_argument("--jobs", type=int, default=24, help="scenarios played at once")
    options = parser.parse_args()
    agreed = True
    for gate in ["off", "on"] if options.gate == "both" else [options.gate]:
        print(f"seed {options.seed}, MaxUnavailableStatefulSet {gate}", flush=True)
        dice = random.Random(f"{options.seed} {gate}")
        gates = os.environ["KUBE_FEATURE_GATES"] = f"MaxUnavailableStatefulSet={str(gate == 'on').lower()}"
        with running_cluster() as cluster:
            for index in range(random_scenarios.NODES):
                cluster.request("POST", "/api/v1/nodes", {"metadata": {"name": f"node-{index}"}})
            judge = Judge(cluster, options.binary.resolve(), gates)
            checks = [
                ("simulate", judge.simulation, [random_scenarios.eventful(dice) for _ in range(options.scenarios)]),
                ("live", judge.live, [random_scenarios.half_finished(dice) for _ in range(options.live)]),
                ("clock", judge.clock, [clock_scenario(*case) for case in CLOCK_CASES if options.clock]),
            ]
            for name, check, scenarios in checks:
                agreed &= not scenarios or run_check(name, check, scenarios, options.jobs)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
