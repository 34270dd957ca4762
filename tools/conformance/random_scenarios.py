"""Random scenarios, in the format of `preroll simulate`."""

from __future__ import annotations

import random
from typing import Any

from cluster import Json

NODES = 5
BROKEN = "app:broken"


def workload(kind: str, image: str, spec: Json) -> Json:
    labels = {"app": "web"}
    pod = {"containers": [{"name": "web", "image": image}], "terminationGracePeriodSeconds": 0}
    common = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    service = {"serviceName": "web"} if kind == "StatefulSet" else {}
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": "web"}, "spec": common | service | spec}


class Author:
    """Writes the steps about one workload. Some are meant to be refused."""

    def __init__(self, dice: random.Random, kinds: dict[str, int]) -> None:
        self.dice = dice
        (self.kind,) = dice.choices(list(kinds), list(kinds.values()))
        self.version = 1
        self.replicas = dice.randint(1, 7 if self.kind == "Deployment" else 5)
        self.fixed: Json = {}
        if self.kind == "StatefulSet":
            self.fixed["podManagementPolicy"] = dice.choice(["OrderedReady", "Parallel"])
            self.fixed["ordinals"] = {"start": dice.choice([0, 0, 0, 2])}
        if self.kind != "ReplicaSet" and dice.random() < 0.3:
            self.fixed["revisionHistoryLimit"] = dice.randint(0, 2)
        self.strategy = self.new_strategy()

    def new_strategy(self) -> Json:
        choice, roll = self.dice.choice, self.dice.random()
        if self.kind == "ReplicaSet" or roll < 0.15:
            return {}
        if self.kind == "Deployment":
            surge = choice([0, 1, 2, 5, "10%", "50%", "100%"])
            rolling = {"maxSurge": surge, "maxUnavailable": choice([1, 2, 9, "5%", "50%"] + [0, 0] * (surge != 0))}
            return {"strategy": {"type": "Recreate"} if roll < 0.25 else {"rollingUpdate": rolling}}
        if roll < 0.25:
            return {"updateStrategy": {"type": "OnDelete"}}
        if self.kind == "StatefulSet":
            if roll < 0.32:
                return {"updateStrategy": {"type": "RollingUpdate"}}
            rolling = {"partition": choice([0, 0, 0, 1, 2, 6]), "maxUnavailable": choice([1, 2, 3, "50%", "100%"])}
        else:
            budget = choice([1, 2, 3, "30%", "100%"])
            rolling = choice([{"maxSurge": budget, "maxUnavailable": 0}, {"maxSurge": 0, "maxUnavailable": budget}])
        return {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": rolling}}

    def image(self, broken: float) -> str:
        self.version += 1
        return BROKEN if self.dice.random() < broken else f"app:{self.dice.choice([self.version] * 4 + [1])}"

    def apply(self, image: str) -> Json:
        size = {} if self.kind == "DaemonSet" else {"replicas": self.replicas}
        return {"apply": workload(self.kind, image, self.fixed | self.strategy | size)}

    def update(self, broken: float) -> Json:
        if self.dice.random() < 0.3:
            self.replicas = self.dice.randint(0, 7)
        if self.dice.random() < 0.3:
            self.strategy = self.new_strategy()
        return self.apply(self.image(broken))

    def pod(self) -> Json:
        if self.kind == "StatefulSet":
            return {"ordinal": self.fixed["ordinals"]["start"] + self.dice.randrange(max(1, self.replicas))}
        return {"revision": self.dice.randint(1, self.version)}

    def disturbance(self) -> list[Any]:
        dice = self.dice
        verbs = {"apply": 4, "setImage": 3, "scale": 3, "undo": 3, "deletePod": 2, "breakPod": 2, "restart": 1}
        verbs |= {"Deployment": {"pause": 2}, "DaemonSet": {"scale": 0}}.get(self.kind, {})
        if self.kind == "ReplicaSet":
            verbs |= {"orphanPod": 4, "undo": 1}
        (verb,) = dice.choices(list(verbs), list(verbs.values()))
        if verb == "pause":
            return ["pause", *self.disturbance(), {"ready": dice.randint(0, 3)}, "resume"]
        if verb == "orphanPod":
            return [{verb: self.pod()}, "adoptPod"]
        if verb == "apply":
            return [self.update(broken=0.2)]
        if verb == "setImage":
            return [{verb: f"web={self.image(broken=0.25)}"}]
        if verb == "scale":
            return [{verb: dice.randint(0, 9)}]
        if verb == "undo":
            return [dice.choice(["undo", "undo", {"undo": dice.randint(1, self.version)}])]
        return [verb if verb == "restart" else {verb: self.pod()}]

    def under_way(self, image: str) -> list[Any]:
        return [self.apply("app:1"), {"ready": "all"}, self.apply(image), {"ready": self.dice.randint(0, 2)}]


def scenario_of(steps: list[Any]) -> Json:
    return {"nodes": NODES, "brokenImages": [BROKEN], "steps": steps}


def eventful(dice: random.Random) -> Json:
    author = Author(dice, {"Deployment": 9, "StatefulSet": 7, "DaemonSet": 3, "ReplicaSet": 1})
    steps = author.under_way(author.image(broken=0.2))
    for _ in range(dice.randint(1, 3)):
        steps += [*author.disturbance(), {"ready": dice.choice([0, 1, 2, "all"])}]
    return scenario_of([*steps, {"ready": "all"}])


def half_finished(dice: random.Random) -> Json:
    """A rollout under way, and as the last two steps a change that is then played to its end."""
    author = Author(dice, {"Deployment": 2, "StatefulSet": 1, "DaemonSet": 1})
    author.version = 2
    if dice.random() < 0.4:  # a plan takes the pods of a reverted StatefulSet for broken
        image = BROKEN if author.kind == "StatefulSet" else "app:2"
        return scenario_of([*author.under_way(image), "undo", {"ready": "all"}])
    steps = author.under_way("app:2")
    author.replicas = dice.choice([author.replicas, dice.randint(1, 7)])
    return scenario_of([*steps, author.apply(dice.choice(["app:2", "app:3"])), {"ready": "all"}])
