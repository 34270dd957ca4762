"""Seeded custom resources whose CRD is as rich in CEL as a gateway's routes, and a snapshot of a large cluster."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Iterable, Iterator
from typing import Any

import manifests

Json = dict[str, Any]
FILTERS = ("redirect", "rewrite", "mirror")


def definition(group: str, with_rules: bool) -> Json:
    def ruled(schema: Json, *rules: str) -> Json:
        return {**schema, "x-kubernetes-validations": [{"rule": rule} for rule in rules]} if with_rules else schema

    def record(*checks: str, **properties: Json) -> Json:
        return ruled({"type": "object", "properties": properties}, *checks)

    def several(item: Json, *rules: str) -> Json:
        return ruled({"type": "array", "maxItems": 16, "items": item}, *rules)

    text: Json = {"type": "string", "maxLength": 253}
    name = {**text, "pattern": "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"}
    path = record(
        "self.type != 'Prefix' || self.value.startsWith('/')",
        *(f"self.type != 'Prefix' || !self.value.contains('{part}')" for part in ("//", "/./", "/../", "#")),
        "self.type != 'Prefix' || self.value.matches('^[-A-Za-z0-9/._~]+$')",
        type={**text, "default": "Prefix"},
        value=text,
    )
    one_filter = record(
        *(f"has(self.{kind}) == (self.type == '{kind}')" for kind in FILTERS), type=text, **dict.fromkeys(FILTERS, text)
    )
    backend = record(
        "self.kind != 'Service' || has(self.port)",
        kind={**text, "default": "Service"},
        name=name,
        port={"type": "integer"},
    )
    rule = record(
        "!has(self.filters) || self.filters.all(f, !has(f.redirect)) || !has(self.backends)",
        matches=several(record(path=path)),
        filters=several(one_filter, *(f"self.filter(f, f.type == '{kind}').size() <= 1" for kind in FILTERS)),
        backends=several(backend),
    )
    spec = record(
        parents=several(record(name=name), "self.all(a, self.exists_one(b, a.name == b.name))"),
        hostnames=several(name),
        rules=several(rule, "self.map(r, size(r.matches)).sum() <= 128"),
    )
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": record(spec=spec)}}
    names = {"kind": "Route", "plural": "routes"}
    body = {"group": group, "scope": "Namespaced", "names": names, "versions": [version]}
    return item("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"routes.{group}", spec=body)


def routes(count: int) -> Iterator[str]:
    rng = random.Random(1)
    for index in range(count):
        text = manifests.metadata("Route", "example.com/v1", f"route-{index}", "shop", rng)
        text += f"spec:\n  parents:\n  - name: public\n  hostnames:\n  - site-{index}.example.com\n  rules:\n"
        for word in rng.sample(manifests.WORDS, rng.randint(1, 3)):
            text += f"  - matches:\n    - path:\n        value: /{word}\n"
            text += f"    backends:\n    - name: {word}\n      port: 80\n"
            text += "    filters:\n    - type: rewrite\n      rewrite: /\n" if rng.random() < 0.5 else ""
        yield text


def item(version: str, kind: str, name: str, namespace: str = "", labels: Json | None = None, **body: Any) -> Json:
    given = {"name": name, "namespace": namespace, "labels": labels}
    metadata = {key: value for key, value in given.items() if value}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **body}


def snapshot_items() -> Iterator[Json]:
    """First what judges a Deployment in `shop`, and then ever more of what does not."""
    group = "admissionregistration.k8s.io/v1"
    for index in range(20):
        rule = {"apiGroups": ["apps"], "apiVersions": ["v1"], "operations": ["*"], "resources": ["deployments"]}
        expression = f"object.spec.template.spec.containers.all(c, !c.image.startsWith('banned-{index}/'))"
        policy = {"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": expression}]}
        yield item(group, "ValidatingAdmissionPolicy", f"p{index}", spec=policy)
        binding = {"policyName": f"p{index}", "validationActions": ["Deny"]}
        yield item(group, "ValidatingAdmissionPolicyBinding", f"p{index}", spec=binding)
    for index in range(10**6):
        space = f"team-{index}" if index else "shop"
        yield item("v1", "Namespace", space, labels={"pod-security.kubernetes.io/enforce": "baseline"})
        yield item("v1", "ServiceAccount", "default", space)
        yield item("v1", "ResourceQuota", "team", space, spec={"hard": {"pods": "99"}}, status={"used": {"pods": "20"}})
        yield definition(f"{space}.example.com", True)
        yield item("v1", "Node", f"node-{index}", status={"allocatable": {"cpu": "8", "memory": "32Gi", "pods": "110"}})
        for number in range(20):
            spec = {"nodeName": f"node-{index}", "containers": [{"resources": {"requests": {"cpu": "100m"}}}]}
            yield item("v1", "Pod", f"pod-{number}", space, {"app": f"app-{number}"}, spec=spec)


def snapshot(items: Iterable[Json], size: float = math.inf) -> str:
    """Of as many items as come to that many bytes."""
    lines: list[str] = []
    for one in items:
        lines.append(json.dumps(one, separators=(",", ":")))
        size -= len(lines[-1])
        if size < 0:
            break
    head = '{"apiVersion":"preroll/v1","kind":"ClusterSnapshot","formatVersion":1,"items":[\n'
    return head + ",\n".join(lines) + "\n]}\n"
