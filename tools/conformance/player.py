"""Plays a scenario against the real controllers, and notes what they do."""

from __future__ import annotations

import http.client
import itertools
import json
import threading
import time
from collections import defaultdict
from typing import Any

from cluster import Cluster, Json

QUIET_POLLS = 8
REVISION = "deployment.kubernetes.io/revision"
TEMPLATE_GENERATION = "deprecated.daemonset.template.generation"
WATCHED = ["/api/v1/pods"] + [
    f"/apis/apps/v1/{plural}"
    for plural in ("replicasets", "deployments", "statefulsets", "daemonsets", "controllerrevisions")
]


class Refused(Exception):
    """kubectl did not accept a step, or the step names no pod."""


class Journal:
    """Every watch event of the cluster, by namespace."""

    def __init__(self, cluster: Cluster) -> None:
        self.events: dict[str, list[Json]] = defaultdict(list)
        for path in WATCHED:
            threading.Thread(target=self._follow, args=(cluster, path), daemon=True).start()

    def _follow(self, cluster: Cluster, path: str) -> None:
        try:
            for event in cluster.watch(path):
                self.events[event["object"]["metadata"]["namespace"]].append(event)
        except (OSError, http.client.HTTPException):
            pass  # the cluster was stopped


def is_ready(pod: Json) -> bool:
    return any(c["type"] == "Ready" and c["status"] == "True" for c in pod["status"].get("conditions", []))


def images(pod_spec: Json) -> tuple[str, ...]:
    return tuple(container["image"] for container in pod_spec["containers"])


class Player:
    """Plays one scenario in a namespace of its own, standing in for the user and the kubelet."""

    def __init__(self, cluster: Cluster, journal: Journal, namespace: str, scenario: Json) -> None:
        self.cluster, self.journal, self.namespace, self.scenario = cluster, journal, namespace, scenario
        self.kind = self.name = ""
        self.objects: dict[str, dict[str, Json]] = defaultdict(dict)
        self.seen = 0
        self.after = 0
        self.steps: list[Json] = []
        self.broken_pods: set[str] = set()
        self.orphans: list[Json] = []
        self.bare_templates: list[tuple[str, ...]] = []  # a bare ReplicaSet keeps no revisions
        self.states: list[Json] = []
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})

    def play(self, steps: list[Any]) -> None:
        for step in steps:
            self.after = len(self.states)
            verb, value = (step, None) if isinstance(step, str) else next(iter(step.items()))
            refused = False
            if verb == "ready":
                self.make_ready(value)
            else:
                try:
                    self.act(verb, value)
                except Refused:
                    refused = True
                time.sleep(0.4)  # ReplicaSets made within one second would be ordered by their hashes
                self.settle()
            self.states.append({"refused": refused, **self.state()})

    def state(self) -> Json:
        pods = self.pods()
        state: Json = {"available": sum(map(is_ready, pods)), "pods": len(pods), "history": self.history()}
        if self.kind == "Deployment":
            conditions = self.conditions()
            state["conditions"] = {
                "available": conditions["Available"]["status"] == "True",
                "progressing": conditions["Progressing"]["reason"],
            }
        return state

    def conditions(self) -> Json:
        (workload,) = self.objects[self.kind].values()
        return {condition["type"]: condition for condition in workload["status"]["conditions"]}

    def act(self, verb: str, value: Any) -> None:
        target = f"{self.kind}/{self.name}"
        if verb == "apply":
            self.kind, self.name = value["kind"], value["metadata"]["name"]
            self.kubectl("apply", "--validate=false", "-f", "-", stdin=json.dumps(value))
        elif verb == "setImage":
            self.kubectl("set", "image", target, value)
        elif verb == "scale":
            self.kubectl("scale", target, f"--replicas={value}")
        elif verb in ("pause", "resume", "restart"):
            self.kubectl("rollout", verb, target)
        elif verb == "undo":
            self.kubectl("rollout", "undo", target, f"--to-revision={value or 0}")
        elif verb == "deletePod":
            self.cluster.request("DELETE", self.pod_path(self.pick(value)))
        elif verb == "breakPod":
            pod = self.pick(value)
            self.broken_pods.add(pod["metadata"]["uid"])
            self.set_ready(pod, "False")
        elif verb == "orphanPod":
            self.orphans.append(self.pick(value))
            self.cluster.request("PATCH", self.pod_path(self.orphans[-1]), {"metadata": {"labels": None}})
        elif verb == "adoptPod":
            if not self.orphans:
                raise Refused("no pod is orphaned")
            pod = self.orphans.pop()
            self.cluster.request("PATCH", self.pod_path(pod), {"metadata": {"labels": pod["metadata"]["labels"]}})
        else:
            raise ValueError(f"unknown step {verb}")

    def make_ready(self, count: int | str) -> None:
        for _ in itertools.count() if count == "all" else range(int(count)):
            waiting = [pod for pod in self.pods() if self.can_become_ready(pod)]
            if not waiting:
                return
            pod = min(waiting, key=lambda p: (self.revision(p), self.ordinal(p)))
            self.note("ready", pod)
            self.set_ready(pod, "True")
            self.settle()

    def can_become_ready(self, pod: Json) -> bool:
        broken_image = set(images(pod["spec"])) & set(self.scenario.get("brokenImages", []))
        return not (is_ready(pod) or broken_image or pod["metadata"]["uid"] in self.broken_pods)

    def pick(self, which: Json) -> Json:
        """The pod with that ordinal, or a pod of that revision, a ready one if there is any."""
        ((key, number),) = which.items()
        pods = [pod for pod in self.pods() if (self.ordinal if key == "ordinal" else self.revision)(pod) == number]
        if not pods:
            raise Refused(f"no pod has {key} {number}")
        return max(pods, key=is_ready)

    def set_ready(self, pod: Json, status: str, since: str = "2020-01-01T00:00:00Z") -> None:
        """By default since so long ago that minReadySeconds has passed."""
        condition = {"type": "Ready", "status": status, "lastTransitionTime": since}
        patch = {"status": {"phase": "Running", "conditions": [condition]}}
        self.cluster.request("PATCH", f"{self.pod_path(pod)}/status", patch)

    def settle(self) -> None:
        """Waits until the controllers have nothing left to do, noting what they did."""
        quiet_polls = 0
        while quiet_polls < QUIET_POLLS or not self.statuses_are_current():
            if quiet_polls > 40 * QUIET_POLLS:
                raise RuntimeError(f"the controllers did not settle after step {self.after}")
            time.sleep(0.1)
            if quiet_polls % 4 == 3:
                self.cluster.request("GET", f"/api/v1/namespaces/{self.namespace}")  # a stalled server is not idle
            quiet_polls = 0 if self.read_journal() else quiet_polls + 1

    def statuses_are_current(self) -> bool:
        owners = [*self.objects[self.kind].values(), *self.objects["ReplicaSet"].values()]
        if not owners or any(o["status"].get("observedGeneration") != o["metadata"]["generation"] for o in owners):
            return False
        if any(r["status"]["replicas"] != r["spec"]["replicas"] for r in self.objects["ReplicaSet"].values()):
            return False
        status = owners[0]["status"]
        pods = self.pods()
        if self.kind == "DaemonSet":
            return self.daemon_status_is_current(status, pods)
        return (status.get("replicas", 0), status.get("readyReplicas", 0)) == (len(pods), sum(map(is_ready, pods)))

    def daemon_status_is_current(self, status: Json, pods: list[Json]) -> bool:
        """Its status counts nodes, each by its oldest pod. Two ready pods on a node have not been looked at yet."""
        nodes: dict[str, list[Json]] = defaultdict(list)
        for pod in pods:
            nodes[json.dumps(pod["spec"]["affinity"])].append(pod)
        oldest = [on_node[0] for on_node in nodes.values()]
        generation = next(iter(self.objects[self.kind].values()))["metadata"]["annotations"][TEMPLATE_GENERATION]
        updated = sum(pod["metadata"]["labels"]["pod-template-generation"] == generation for pod in oldest)
        return bool(
            status["currentNumberScheduled"] == status["desiredNumberScheduled"] == len(nodes)
            and status["numberReady"] == sum(map(is_ready, oldest)) == sum(map(is_ready, pods))
            and status.get("updatedNumberScheduled", 0) >= updated
        )

    def read_journal(self) -> bool:
        """Takes in the events since the last call, and says whether there were any."""
        events = self.journal.events[self.namespace][self.seen :]
        self.seen += len(events)
        for event in events:
            item = event["object"]
            known = self.objects[item["kind"]]
            before = known.get(item["metadata"]["uid"])
            known[item["metadata"]["uid"]] = item
            if event["type"] == "DELETED":
                del known[item["metadata"]["uid"]]
            if item["kind"] == "ReplicaSet" and self.kind == "Deployment":
                old, new = before["spec"]["replicas"] if before else 0, item["spec"]["replicas"]
                if old != new:
                    revision = int(item["metadata"]["annotations"][REVISION])
                    self.steps.append(
                        {"after": self.after, "action": "scale", "revision": revision, "from": old, "to": new}
                    )
            elif item["kind"] == "Pod" and self.kind != "Deployment" and event["type"] != "MODIFIED":
                self.note("create" if event["type"] == "ADDED" else "delete", item)
        return bool(events)

    def note(self, action: str, pod: Json) -> None:
        step: Json = {"after": self.after, "action": action}
        if action != "delete":
            step["revision"] = self.revision(pod)
        if self.kind == "StatefulSet":
            step["ordinal"] = self.ordinal(pod)
        self.steps.append(step)

    def revision(self, pod: Json) -> int:
        if self.kind == "Deployment":
            owner = self.objects["ReplicaSet"][pod["metadata"]["ownerReferences"][0]["uid"]]
            return int(owner["metadata"]["annotations"][REVISION])
        if self.kind == "ReplicaSet":
            if images(pod["spec"]) not in self.bare_templates:
                self.bare_templates.append(images(pod["spec"]))
            return self.bare_templates.index(images(pod["spec"])) + 1
        path = f"/apis/apps/v1/namespaces/{self.namespace}/controllerrevisions"
        suffix = pod["metadata"]["labels"]["controller-revision-hash"]
        stored = self.cluster.request("GET", path)["items"]
        return int(next(r["revision"] for r in stored if r["metadata"]["name"].endswith(suffix)))

    def ordinal(self, pod: Json) -> int:
        return int(pod["metadata"]["name"].rsplit("-", 1)[1]) if self.kind == "StatefulSet" else 0

    def history(self) -> list[int]:
        if self.kind == "Deployment":
            return sorted(int(r["metadata"]["annotations"][REVISION]) for r in self.objects["ReplicaSet"].values())
        return sorted(r["revision"] for r in self.objects["ControllerRevision"].values())

    def pods(self) -> list[Json]:
        return [pod for pod in self.objects["Pod"].values() if pod["metadata"].get("ownerReferences")]

    def pod_path(self, pod: Json) -> str:
        return f"/api/v1/namespaces/{self.namespace}/pods/{pod['metadata']['name']}"

    def kubectl(self, *args: str, stdin: str = "") -> None:
        result = self.cluster.kubectl("-n", self.namespace, *args, stdin=stdin)
        if result.returncode != 0:
            raise Refused(result.stderr.strip())


def in_canonical_order(steps: list[Json], scenario: Json) -> list[Json]:
    """Sorts each run of pod creations and deletions that a controller issues concurrently."""
    workload = scenario["steps"][0]["apply"]
    if workload["kind"] == "StatefulSet" and workload["spec"].get("podManagementPolicy") != "Parallel":
        return steps
    ordered: list[Json] = []
    for (_, concurrent), group in itertools.groupby(steps, lambda s: (s["after"], s["action"] in ("create", "delete"))):
        run = list(group)
        if concurrent:
            run.sort(key=lambda s: s["ordinal"] if "ordinal" in s else s.get("revision", 0))
        ordered += run
    return ordered
