"""What OpenAPI leaves out about a field, read from the declarations in a Kubernetes checkout."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

PACKAGES = (
    "api/*/v[0-9]",
    "apimachinery/pkg/apis/meta/v1",
    "apiextensions-apiserver/pkg/apis/apiextensions/v1",
    "kube-aggregator/pkg/apis/apiregistration/v1",
)
STRUCT = re.compile(r"^type (\w+) struct \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
MEMBER = re.compile(r'((?:^\s*//.*\n)*)^\s*(?:\w+ +)?(\S+) +`.*?json:"([^",]*)', re.MULTILINE)


@dataclass(frozen=True)
class GoField:
    pointer: bool = False
    gate: str = ""


def read_package(folder: Path) -> dict[str, dict[str, GoField]]:
    """Each struct's fields by their JSON names, with those of embedded structs."""
    bodies = dict(STRUCT.findall("".join(path.read_text() for path in sorted(folder.glob("types*.go")))))

    def fields_of(struct: str) -> dict[str, GoField]:
        fields = {}
        for comment, go_type, name in MEMBER.findall(bodies.get(struct, "")):
            gate = re.search(r"\+featureGate=(\w+)", comment)
            if name:
                fields[name] = GoField(go_type.startswith("*"), gate[1] if gate else "")
            else:
                fields |= fields_of(go_type)
        return fields

    return {struct: fields_of(struct) for struct in bodies}


def read_go_fields(source: Path) -> dict[str, GoField]:
    """Keyed like `core.v1.PodSpec.hostUsers`."""
    return {
        f"{folder.parent.name}.{folder.name}.{struct}.{name}": field
        for pattern in PACKAGES
        for folder in (source / "staging/src/k8s.io").glob(pattern)
        for struct, fields in read_package(folder).items()
        for name, field in fields.items()
    }
