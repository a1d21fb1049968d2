"""A Deployment for each agent and shard, and the roster as a ConfigMap. No key's value is read."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from parley.errors import SetupError
from parley.roster import ROSTER, Entry
from parley_cli.bot_settings import SHARED_SETTINGS, own_settings
from parley_cli.container import SHORTEST_LIFE
from parley_cli.kubernetes.keys import keys_named_by

Manifest = dict[str, Any]

APP = "parley"  # also the name of the owner's Secret
ROSTER_MAP = f"{APP}-roster"
LABELS = {"app.kubernetes.io/name": APP, "app.kubernetes.io/managed-by": APP}
USER = 1000  # the image's
METRICS_PORT = 9100
CLOSING_SECONDS = 15  # for a bot to exit, once it has drained
LARGEST_ROSTER = 2**20  # bytes, which is all that a ConfigMap holds
WRITABLE = {"data": "/team/data", "home": "/home/parley", "tmp": "/tmp"}


@dataclass(frozen=True)
class Plan:
    image: str
    replicas: Mapping[str, int]  # by agent, for each shard
    shards: int
    further_keys: Mapping[str, Sequence[str]]  # by agent
    drain_seconds: float


def manifests(entries: Sequence[Entry], plan: Plan) -> list[Manifest]:
    roster = entries[0].roster_text
    if len(roster.encode()) > LARGEST_ROSTER:
        raise SetupError(f"{ROSTER} is over 1 MiB, which is all that a ConfigMap holds.")
    config = _object("v1", "ConfigMap", ROSTER_MAP, LABELS, data={ROSTER.name: roster})
    shards = range(plan.shards)
    return [config, *(each for e in entries for shard in shards for each in _bot(e, shard, plan))]


def as_yaml(objects: Iterable[Manifest]) -> str:
    return yaml.dump_all(
        list(objects), Dumper=_Dumper, sort_keys=False, default_flow_style=False, allow_unicode=True
    )


def _bot(entry: Entry, shard: int, plan: Plan) -> Iterator[Manifest]:
    if not entry.name[-1].isalnum():
        raise SetupError(f"{entry.where('name')}: on Kubernetes, a name cannot end in - or _.")
    name = f"{APP}-{entry.name.replace('_', '-')}" + (f"-shard-{shard}" if plan.shards > 1 else "")
    selector = {"matchLabels": {"app.kubernetes.io/name": APP, "app.kubernetes.io/instance": name}}
    labels = LABELS | selector["matchLabels"] | {"app.kubernetes.io/component": entry.name}
    # A bot reads its entry when it starts, so a new roster must replace the pods.
    version = {"checksum/roster": hashlib.sha256(entry.roster_text.encode()).hexdigest()}
    spec = {
        "replicas": plan.replicas[entry.name],
        "selector": selector,
        # A new pod is ready before an old one drains, so no teammate finds the agent offline.
        "strategy": {"rollingUpdate": {"maxUnavailable": 0, "maxSurge": 1}},
        "template": {
            "metadata": {"labels": labels, "annotations": version},
            "spec": _pod(_container(entry, shard, plan), selector, plan),
        },
    }
    yield _object("apps/v1", "Deployment", name, labels, spec=spec)
    if plan.replicas[entry.name] > 1:
        one_at_a_time = {"selector": selector, "maxUnavailable": 1}
        yield _object("policy/v1", "PodDisruptionBudget", name, labels, spec=one_at_a_time)


def _pod(container: Manifest, selector: Manifest, plan: Plan) -> Manifest:
    apart = {"topologyKey": "kubernetes.io/hostname", "maxSkew": 1, "labelSelector": selector}
    return {
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,  # a Service named "metrics" would set METRICS_PORT
        "shareProcessNamespace": True,  # so that an init process reaps what workers leave behind
        "terminationGracePeriodSeconds": math.ceil(plan.drain_seconds) + CLOSING_SECONDS,
        "securityContext": {
            "runAsNonRoot": True,
            **dict.fromkeys(["runAsUser", "runAsGroup", "fsGroup"], USER),
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "topologySpreadConstraints": [apart | {"whenUnsatisfiable": "ScheduleAnyway"}],
        "containers": [container],
        "volumes": [
            {"name": "roster", "configMap": {"name": ROSTER_MAP}},
            *({"name": name, "emptyDir": {}} for name in WRITABLE),
        ],
    }


def _container(entry: Entry, shard: int, plan: Plan) -> Manifest:
    roster = {"name": "roster", "mountPath": f"/team/{ROSTER}", "subPath": ROSTER.name}
    return {
        "name": "bot",
        "image": plan.image,
        "command": ["python", "-P", "-m", "parley_cli.container"],
        "args": ["parley", "run", entry.name],
        "ports": [{"name": "metrics", "containerPort": METRICS_PORT}],
        # A bot with a bad token opens no port, and tries again only when this probe gives up.
        "startupProbe": _probe("/metrics", every=5, failures=180),
        "readinessProbe": _probe("/healthz", every=5, failures=3),
        # Not /healthz: a restart would mend no outage of Discord or the store, and costs a log-in.
        "livenessProbe": _probe("/metrics", every=30, failures=SHORTEST_LIFE // 30 + 1),
        "resources": {"requests": {"cpu": "50m", "memory": "256Mi"}},
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
        "volumeMounts": [
            roster | {"readOnly": True},
            *({"name": name, "mountPath": path} for name, path in WRITABLE.items()),
        ],
        "env": _environment(entry, shard, plan),
    }


def _environment(entry: Entry, shard: int, plan: Plan) -> list[Manifest]:
    """Each key is listed, since `envFrom` would give every pod every token."""
    fixed = {"METRICS_HOST": "0.0.0.0", "METRICS_PORT": METRICS_PORT}
    if plan.shards > 1:
        fixed |= {"SHARD_COUNT": plan.shards, "SHARD_IDS": shard}
    further = plan.further_keys.get(entry.name, ())
    own = [*own_settings(entry), *keys_named_by(entry), *further]
    keys = dict.fromkeys(["DATABASE_URL", "PGPASSWORD", *own, *SHARED_SETTINGS])
    return [
        *({"name": key, "value": str(value)} for key, value in fixed.items()),
        *(_from_secret(key) for key in keys if key not in fixed),
    ]


def _from_secret(key: str) -> Manifest:
    """With no DATABASE_URL, each pod would keep a store of its own, so it does not start."""
    reference = {"name": APP, "key": key, "optional": key != "DATABASE_URL"}
    return {"name": key, "valueFrom": {"secretKeyRef": reference}}


def _probe(path: str, every: int, failures: int) -> Manifest:
    timing = {"periodSeconds": every, "timeoutSeconds": 5, "failureThreshold": failures}
    return {"httpGet": {"path": path, "port": "metrics"}, **timing}


def _object(version: str, kind: str, name: str, labels: Manifest, **body: Any) -> Manifest:
    metadata = {"name": name, "labels": labels}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **body}


class _Dumper(yaml.SafeDumper):
    """Writes no anchors, and keeps the roster's lines as lines."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        # Unless quoted, U+0085 is read as a line break, and Kubernetes reads y and n as booleans.
        if "\x85" in value or value.lower() in ("y", "n"):
            style = '"'
        elif "\n" in value:
            style = "|"
        return super().represent_scalar(tag, value, style)
