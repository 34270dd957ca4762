"""Seeded small clusters, each with a change of one workload, that between them use every filter of the scheduler."""

from __future__ import annotations

import copy
import random
from dataclasses import dataclass
from typing import Any

from cluster import Json

HOST = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
WIDGET = "example.com/widget"


@dataclass(frozen=True)
class Case:
    """It keeps to the nodes and the namespace that have its name, so that many can be played at once."""

    name: str
    cluster: list[Json]
    old: Json
    new: Json


class Maker:
    def __init__(self, name: str, rng: random.Random) -> None:
        self.name = name
        self.rng = rng
        self.nodes = [f"{name}-{index}" for index in range(rng.randint(2, 5))]
        self.kind = rng.choices(["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"], [10, 4, 4, 1])[0]

    def chance(self, percent: int) -> bool:
        return self.rng.randrange(100) < percent

    def item(self, kind: str, name: str, metadata: Json | None = None, **body: Any) -> Json:
        where = {} if kind in ("Namespace", "Node", "PersistentVolume") else {"namespace": self.name}
        version = "apps/v1" if kind == self.kind else "v1"
        return {"apiVersion": version, "kind": kind, "metadata": {"name": name, **where, **(metadata or {})}, **body}

    def node(self, name: str) -> Json:
        rng = self.rng
        labels = {"pool": self.name, HOST: name, "generation": rng.choice("345")}
        if self.chance(95):
            labels[ZONE] = f"{self.name}-{rng.choice('abc')}"
        spec: Json = {"unschedulable": True} if self.chance(8) else {}
        if self.chance(15):
            effect = rng.choice(["NoSchedule", "NoExecute", "PreferNoSchedule"])
            spec["taints"] = [{"key": "team", "value": rng.choice(["red", "blue"]), "effect": effect}]
        room = {"cpu": rng.choice("124"), "memory": rng.choice(["2Gi", "4Gi"]), "pods": rng.choice(["3", "20", "20"])}
        room |= {"ephemeral-storage": rng.choice(["2Gi", "20Gi"]), WIDGET: rng.choice("0244")}
        status = {"capacity": room, "allocatable": room}
        return self.item("Node", name, {"labels": labels}, spec=spec, status=status)

    def port(self) -> Json:
        addresses: list[Json] = [{}, {}, {"hostIP": "10.0.0.1"}, {"hostIP": "10.0.0.2"}]
        address = self.rng.choice(addresses)
        return {"containerPort": 80, "hostPort": 80, "protocol": self.rng.choice(["TCP", "TCP", "UDP"]), **address}

    def term(self, app: str) -> Json:
        key = self.rng.choice([HOST, HOST, ZONE])
        term: Json = {"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}
        if app == "web" and self.chance(30):
            label = "pod-template-hash" if self.kind == "Deployment" else "controller-revision-hash"
            term["matchLabelKeys"] = [label]
        return term

    def other_pod(self, index: int) -> Json:
        container = {"name": "a", "image": "a:1", "resources": {"requests": {"cpu": self.rng.choice(["200m", "700m"])}}}
        spec: Json = {"nodeName": self.rng.choice(self.nodes), "containers": [container]}
        if self.chance(20):
            spec["containers"][0]["ports"] = [self.port()]
        if self.chance(12):
            spec["affinity"] = {"podAntiAffinity": {REQUIRED: [self.term("web")]}}
        return self.item("Pod", f"cache-{index}", {"labels": {"app": "cache"}}, spec=spec)

    def claim(self, name: str, mode: str) -> list[Json]:
        volume = f"{self.name}-{name}"
        size = self.rng.choice([2, 3, 3])
        zones = [f"{self.name}-{zone}" for zone in self.rng.sample("abc", size)]
        where = {"key": ZONE, "operator": "In", "values": zones}
        source = {"capacity": {"storage": "1Gi"}, "accessModes": [mode], "nfs": {"server": "files", "path": "/"}}
        affinity = {"required": {"nodeSelectorTerms": [{"matchExpressions": [where]}]}}
        wish = {"accessModes": [mode], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": volume}
        bound = {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}
        return [
            self.item("PersistentVolume", volume, spec={**source, "nodeAffinity": affinity}),
            self.item("PersistentVolumeClaim", name, bound, spec=wish),
        ]

    def add_requests(self, pod: Json) -> None:
        rng = self.rng
        requests = {"cpu": rng.choice(["100m", "400m", "900m"]), "memory": rng.choice(["128Mi", "1Gi"])}
        if self.chance(15):
            requests["ephemeral-storage"] = "1500Mi"
        limits = {WIDGET: "1"} if self.chance(15) else {}
        pod["containers"][0]["resources"] = {"requests": requests, "limits": limits}
        helpers: list[Json] = [{"name": f"init-{index}", "image": "a:1"} for index in range(rng.choice([0, 0, 1, 2]))]
        pod["initContainers"] = [
            {**helper, "resources": {"requests": {"cpu": rng.choice(["200m", "800m"])}}}
            | ({"restartPolicy": "Always"} if self.chance(50) else {})
            for helper in helpers
        ]
        pod["resources"] = {"requests": {"cpu": "2500m"}} if self.chance(3) else None

    def add_node_terms(self, pod: Json) -> None:
        rng = self.rng
        terms = [
            {"matchExpressions": [
                {"key": "generation", "operator": rng.choice(["Gt", "Lt", "NotIn"]), "values": ["4"]}
            ]},
            {"matchExpressions": [{"key": ZONE, "operator": "Exists"}]},
            {"matchFields": [{"key": "metadata.name", "operator": "NotIn", "values": [rng.choice(self.nodes)]}]},
        ]
        wanted = {REQUIRED: {"nodeSelectorTerms": rng.sample(terms, rng.randint(1, 2))}}
        pod["affinity"]["nodeAffinity"] = wanted if self.chance(25) else None
        tolerations = [{"operator": "Exists"}, {"key": "team", "value": "red"}, {"key": "team", "operator": "Exists"}]
        effects: list[Json] = [{}, {"effect": "NoSchedule"}]
        effect = rng.choice(effects)
        pod["tolerations"] = [rng.choice(tolerations) | effect] if self.chance(35) else []

    def add_pod_terms(self, pod: Json) -> None:
        pod["containers"][0]["ports"] = [self.port()] if self.chance(20) else []
        for key, percent in (("podAntiAffinity", 25), ("podAffinity", 10)):
            app = self.rng.choice(["web", "web", "cache"])
            pod["affinity"][key] = {REQUIRED: [self.term(app)]} if self.chance(percent) else None
        spread = {"maxSkew": self.rng.choice([1, 1, 2]), "whenUnsatisfiable": "DoNotSchedule", **self.term("web")}
        spread |= self.rng.choice([{}, {}, {"minDomains": 3}, {"nodeTaintsPolicy": "Honor"}])
        pod["topologySpreadConstraints"] = [spread] if self.chance(30) else []

    def strategy(self) -> Json:
        surge, unavailable = self.rng.choice([(1, 0), (2, 0), (0, 1), (0, 2)] + [(1, 1)] * (self.kind == "Deployment"))
        rolling = {"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}
        if self.kind == "Deployment":
            return {"strategy": {"type": "Recreate"} if self.chance(8) else rolling}
        if self.kind == "StatefulSet":
            return {"serviceName": "web", "podManagementPolicy": self.rng.choice(["Parallel", "OrderedReady"])}
        return {"updateStrategy": rolling} if self.kind == "DaemonSet" else {}

    def case(self) -> Case:
        rng = self.rng
        cluster = [self.item("Namespace", self.name), self.item("ServiceAccount", "default")]
        cluster += [*map(self.node, self.nodes), *map(self.other_pod, range(rng.randint(0, 3)))]
        if self.chance(12):
            cluster.append(self.item("ResourceQuota", "team", spec={"hard": {"pods": str(rng.randint(4, 7))}}))
        pod: Json = {"nodeSelector": {"pool": self.name}, "affinity": {}, "containers": [{"name": "a", "image": "a:1"}]}
        parts = [self.add_requests, self.add_node_terms, self.add_pod_terms]
        for add in parts:
            if add == self.add_requests or self.chance(60):
                add(pod)
        labels = {"app": "web"}
        template = {"metadata": {"labels": labels}, "spec": pod}
        spec: Json = {"selector": {"matchLabels": labels}, "template": template, **self.strategy()}
        if self.kind != "DaemonSet":
            spec["replicas"] = rng.randint(1, 4)
        if self.kind == "StatefulSet" and self.chance(50):
            wish = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
            spec["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": wish}]
            cluster += [item for ordinal in range(6) for item in self.claim(f"data-web-{ordinal}", "ReadWriteOnce")]
        elif self.kind == "Deployment" and self.chance(12):
            pod["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
            cluster += self.claim("data", rng.choice(["ReadWriteOncePod", "ReadWriteMany"]))
        old = self.item(self.kind, "web", spec=copy.deepcopy(spec))
        pod["containers"][0]["image"] = "a:2"
        for add in rng.sample(parts, rng.choice([0, 1, 1, 2])):
            add(pod)
        if self.kind == "ReplicaSet" or (self.kind != "DaemonSet" and self.chance(20)):
            spec["replicas"] += rng.choice([-1, 1, 2])
        return Case(self.name, cluster, without_nulls(old), without_nulls(self.item(self.kind, "web", spec=spec)))


def without_nulls(tree: Json) -> Json:
    kept = {key: value for key, value in tree.items() if value is not None and value != []}
    return {key: without_nulls(value) if isinstance(value, dict) else value for key, value in kept.items()}


def random_case(seed: int) -> Case:
    return Maker(f"c{seed}", random.Random(seed)).case()
