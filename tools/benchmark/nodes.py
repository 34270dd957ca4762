"""A seeded cluster of uneven, mostly full nodes, and changes of one large Deployment on it."""

from __future__ import annotations

import random
from collections.abc import Iterator

from policies import Json, item

REPLICAS = 500
PODS_A_NODE = 20
HOST = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
OWN = {"matchLabels": {"app": "web"}}
SPREAD = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": OWN}
APART = {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": HOST, "labelSelector": OWN}]}

# What the new pods ask for.
CHANGES: dict[str, Json] = {
    "spread over zones, one a node": {"topologySpreadConstraints": [SPREAD], "affinity": {"podAntiAffinity": APART}},
    "moved to too small a pool": {"nodeSelector": {"pool": "small"}, "affinity": {"podAntiAffinity": APART}},
}


def cluster(count: int) -> Iterator[Json]:
    rng = random.Random(1)
    for index in range(count):
        name = f"node-{index}"
        labels = {HOST: name, ZONE: f"zone-{index % 3}", "pool": "small" if index < 450 else "general"}
        room = {"cpu": rng.choice(["8", "16"]), "memory": rng.choice(["32Gi", "64Gi"]), "pods": "110"}
        yield item("v1", "Node", name, labels=labels, status={"allocatable": room})
    for index in range(count * PODS_A_NODE):
        requests = {"cpu": f"{rng.randrange(100, 500)}m", "memory": f"{rng.randrange(128, 2048)}Mi"}
        spec = {"nodeName": f"node-{index % count}", "containers": [{"resources": {"requests": requests}}]}
        yield item("v1", "Pod", f"pod-{index}", f"team-{index // 200}", {"app": f"app-{index // 20}"}, spec=spec)


def deployment(image: str, extra: Json) -> Json:
    container = {"name": "web", "image": image, "resources": {"requests": {"cpu": "500m", "memory": "1Gi"}}}
    template = {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [container], **extra}}
    spec = {"replicas": REPLICAS, "selector": OWN, "template": template}
    return item("apps/v1", "Deployment", "web", "shop", spec=spec)
