"""Makes variants of valid manifests that each differ from the original in one place."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cluster import Json

Path = tuple[str | int, ...]

NUMBERS = [0, -1, 1, 101, 644, 65536, 2147483647]
WORDS = ["", "other", "Not_A_Name", "two words", "a.b", "1st", "a/b", "/a", "../a", "a-", "80", "*", "x" * 64]
KEYS = ["Bad Key", "other", "example.com/other", "kubernetes.io/other", "..a"]
QUANTITIES = ["0", "-1", "1m", "1500m", "3Mi", "100Gi"]
ADDRESSES = ["127.0.0.1", "169.254.0.1", "192.0.2.300", "192.000.2.1", "2001:db8::1", "192.0.2.1/24", "0.0.0.0/0"]
SHARES = ["0%", "100%", "101%", "1.5%", "1"]
# Values worth trying under one key, beside those that the fixtures use there.
BY_KEY: dict[str, list[Any]] = {
    "schedule": [
        "@daily", "@every 1h30m", "@every 1d", "@reboot", "0 0 * * 7", "0 0 ? * SUN-SAT", "0 0 L * *", "* * * *",
        "5/10 * * * *", "*/0 * * * *", "9-3 * * * *", "1,,2 * * * *", "*-3 * * * *", "1-2-3 * * * *", "0 0 0 * *",
        "+1 * * * *", "*/2/2 * * * *", " 0  0 * * * ", "TZ=UTC 0 0 * * *", "@daily ", "0--0 * * * *",
    ],
    "timeZone": ["UTC", "utc", "Local", "Etc/GMT+5", "US/Eastern", "CET", "PST", "Europe", "+02:00"],
    "succeededIndexes": ["7", "8", "3,1", "1-1", "0-7", "1,", "1-2-3"],
    "path": ["/a//b", "/a/..", "/a/./b", "/a%2Fb", "..a", "a/../b", "/A"],
    "url": ["http://a.example", "https://", "https://u@a.example", "https://a.example/?q", "https://a.example#f"],
    "fieldPath": ["status.podIPs", "status.hostIPs", "status.phase", "metadata.annotations['A.b/c']", "spec.x['a']"],
    "type": ["NodePort", "OnDelete"],
    "scopeName": ["BestEffort", "VolumeAttributesClass"],
    "trafficDistribution": ["PreferSameNode"],
    "maxSurge": SHARES,
    "maxUnavailable": SHARES,
    "minAvailable": SHARES,
    "searches": [".", "_tcp.example.com"],
}
# These decide where a request goes, so the API server never judges them as part of an object.
FIXED: list[Path] = [("apiVersion",), ("kind",), ("metadata",)]


@dataclass(frozen=True)
class Mutation:
    """Puts `value` at `path`, or takes away what is there."""

    path: Path
    value: Any = None
    removes: bool = False

    def apply(self, manifest: Json) -> Json:
        result: Json = json.loads(json.dumps(manifest))
        parent: Any = result
        for step in self.path[:-1]:
            parent = parent[step]
        if self.removes:
            del parent[self.path[-1]]
        else:
            parent[self.path[-1]] = self.value
        return result

    def __str__(self) -> str:
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path).lstrip(".")
        return f"{place} removed" if self.removes else f"{place} = {json.dumps(self.value)[:90]}"


def walk(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if path:
        yield path, value
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for step, child in children:
        yield from walk(child, (*path, step))


def context(path: Path) -> tuple[str, ...]:
    """The last two keys of a path, which mostly tell its API type."""
    return tuple(step for step in path if isinstance(step, str))[-2:]


def role(manifest: Json, path: Path) -> tuple[str, ...]:
    """Places with one role can exchange members: every pod spec has the same, wherever it stands."""
    if path == ("spec",):
        return ("template", "spec") if manifest["kind"] == "Pod" else (manifest["kind"].removeprefix("Cron"), "spec")
    keys = context(path)
    return keys if keys[-1] == "spec" else (keys[-1].replace("initC", "c").replace("liveness", "readiness"),)


class Mutator:
    """Learns from all the fixtures which values and members each place can have."""

    def __init__(self, fixtures: list[Json]) -> None:
        self._values: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._members: dict[tuple[str, ...], Json] = defaultdict(dict)
        for fixture in fixtures:
            for path, value in walk(fixture):
                if isinstance(value, dict):
                    self._members[role(fixture, path)].update(value)
                elif isinstance(value, str) and value not in self._values[context(path)]:
                    self._values[context(path)].append(value)

    def _texts(self, path: Path, text: str) -> list[Any]:
        if context(path)[0] in ("requests", "limits", "hard", "capacity", "min", "max", "default", "defaultRequest"):
            return [*QUANTITIES, *self._values[context(path)]]
        special = ADDRESSES if text.startswith(("192.", "10.")) else QUANTITIES if text[:1].isdigit() else []
        return [*WORDS, *special, text.swapcase(), f"{text} ", *self._values[context(path)][:6]]

    def _replacements(self, path: Path, value: Any) -> Iterator[Any]:
        if isinstance(value, bool):
            yield not value
        elif isinstance(value, list):
            yield from ([], value + value[:1], value * 4, value[::-1], [*value, None])
        elif isinstance(value, dict):
            yield {}
            if value and not any(isinstance(member, (dict, list)) for member in value.values()):
                first, *others = value
                yield from ({key: value[first], **{k: value[k] for k in others}} for key in KEYS)
        else:
            yield from [*NUMBERS, "1"] if isinstance(value, int) else [*self._texts(path, value), 1]
            yield from BY_KEY.get(context(path)[-1], [])

    def mutations(self, fixture: Json) -> Iterator[Mutation]:
        for path, value in walk(fixture):
            if path in FIXED:
                continue
            yield Mutation(path, removes=True)
            yield from (Mutation(path, other) for other in self._replacements(path, value) if other != value)
            if isinstance(value, dict):
                members = self._members[role(fixture, path)].items()
                yield from (Mutation((*path, key), member) for key, member in members if key not in value)
