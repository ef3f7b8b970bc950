"""Karpenter's objects on the in-memory cluster."""

import json
from urllib.parse import parse_qsl, urlsplit

from eks_gpu.kube.api import Response
from eks_gpu.kube.karpenter_objects import read_node_pool

from .fake_cluster import GPU_TAINT, GPU_TOLERATION, selected, stamp
from .fake_gate import GatedCluster
from .fake_probes import wrong_answer

POOL, TRIAL = "train", "train-trial"
CANARY = {"eks-gpu/canary": "c1"}


def waiting_pod(**spec):
    return {"metadata": {}, "spec": {"tolerations": [GPU_TOLERATION], **spec}}


def merge(target, patch):
    for key, value in patch.items():
        if value is None:
            target.pop(key, None)
        elif isinstance(value, dict):
            merge(target.setdefault(key, {}), value)
        else:
            target[key] = value
    return target


class PoolCluster(GatedCluster):
    """It has no Karpenter: a test makes the claims itself."""

    def __init__(self):
        super().__init__(node_pool=POOL)
        self.claims, self.pending, self.jobs_made, self.deleted = {}, [], {}, []
        self.protected, self.evicted = set(), []
        self.shutdown_seconds = 0
        """How long a deleted claim and its node stay."""
        self.node_class = {"status": {"conditions": [{"type": "Ready", "status": "True"}]}}
        self.pools = {name: self.new_pool(name) for name in (POOL, TRIAL)}

    @staticmethod
    def new_pool(name):
        template = {
            "metadata": {"labels": dict(CANARY) if name == TRIAL else {}},
            "spec": {"nodeClassRef": {"kind": "EC2NodeClass", "name": "class-1"}, "requirements": []},
        }
        spec = {"limits": {"nodes": "0" if name == TRIAL else "100"}, "template": template}
        return {"metadata": {"annotations": {"eks-gpu/attempt": "1"}}, "spec": spec}

    @property
    def requests_made(self):
        return {name: job for name, job in self.jobs_made.items() if name.startswith("node-request-")}

    def claim(self, name, *conditions, pool=POOL, **labels):
        self.claims[name] = {
            "metadata": {
                "name": name,
                "creationTimestamp": stamp(self.now()),
                "labels": {"karpenter.sh/nodepool": pool, **labels},
            },
            "spec": {"nodeClassRef": {"name": "class-1"}, "taints": [GPU_TAINT]},
            "status": {"conditions": [], "allocatable": {"cpu": "3920m", "memory": "15Gi"}},
        }
        self.mark(name, *conditions)

    def mark(self, name, *conditions):
        status = self.claims[name]["status"]
        status["conditions"] += [
            {"type": each, "status": "True", "lastTransitionTime": stamp(self.now())} for each in conditions
        ]
        if "Registered" in conditions:
            status["nodeName"] = name

    def launch(self, name, pool=POOL, faulty=False, **options):
        self.claim(name, "Launched", "Registered", pool=pool)
        node = self.join(name, **options)
        node["metadata"]["labels"] |= {"karpenter.sh/nodepool": pool, "eks-gpu/node-class": "class-1"}
        node["metadata"]["ownerReferences"] = [{"kind": "NodeClaim", "name": name}]
        if faulty:
            self.behaviour[name] = wrong_answer

    def leave_unregistered(self, name):
        """Karpenter has opened the node to pods, and has yet to say so in its claim."""
        status = self.claims[name]["status"]
        status["conditions"] = [each for each in status["conditions"] if each["type"] != "Registered"]
        del status["nodeName"]

    def lose(self, name):
        self.nodes.pop(name, None)
        self.claims.pop(name, None)

    def reasons(self):
        return [event["reason"] for event in self.events if "Replac" in event.get("reason", "")]

    def __call__(self, method, path, body):
        url = urlsplit(path)
        query, name = dict(parse_qsl(url.query)), url.path.rpartition("/")[2]
        if refusal := self.refuse(method, path):
            return refusal
        if "/nodepools/" in path:
            answer = merge(self.pools[name], json.loads(body or "{}")) | self._status_of(name)
        elif "/ec2nodeclasses/" in path:
            answer = self.node_class
        elif "/nodeclaims/" in path:
            answer = self._delete_claim(name)
        elif "/nodes/" in path and method == "DELETE":
            self.nodes[name]["metadata"]["deletionTimestamp"] = stamp(self.now())
            answer = self._delete_claim(name)
        elif name == "nodes" and "fieldSelector" in query:
            answer = {"items": [self._advance(self.nodes[query["fieldSelector"].partition("=")[2]])]}
        elif name == "poddisruptionbudgets":
            answer = {"items": []}
        elif name == "eviction":
            return self._evict(url.path.split("/")[-2])
        elif "/nodeclaims" in path:
            answer = {"items": selected(list(self.claims.values()), query.get("labelSelector", ""))}
        elif query.get("fieldSelector", "").startswith("spec.nodeName=,"):
            answer = {"items": [*self.pending, *(job["spec"]["template"] for job in self.jobs_made.values())]}
        elif method == "POST" and name == "jobs":
            answer = self.jobs_made[json.loads(body)["metadata"]["name"]] = json.loads(body)
        elif name in self.jobs_made:
            answer = self.jobs_made.pop(name)
        elif method == "PATCH" and name in self.config_maps:
            answer = merge(self.config_maps[name], json.loads(body))
        else:
            return super().__call__(method, path, body)
        return Response(200, json.dumps(answer).encode())

    def node_pools(self):
        return {name: read_node_pool(pool | self._status_of(name)) for name, pool in self.pools.items()}

    def _status_of(self, pool):
        size = sum(each["metadata"]["labels"]["karpenter.sh/nodepool"] == pool for each in self.claims.values())
        return {"status": {"resources": {"nodes": str(size)}}}

    def _evict(self, pod):
        if pod in self.protected:
            return Response(429, b"Cannot evict pod as it would violate the pod's disruption budget.")
        self.evicted.append(self.pods.pop(pod)["metadata"]["name"])
        return Response(201, b"{}")

    def _delete_claim(self, name):
        self.deleted.append(name)
        if self.shutdown_seconds:
            self.claims[name]["metadata"]["deletionTimestamp"] = stamp(self.now())
            self.at(self.elapsed + self.shutdown_seconds, lambda: self.lose(name))
        else:
            self.lose(name)
        return {}

    def run_canary(self):
        self.stop_gate()
        settings = {"canary": True, "trial_pool": TRIAL, "node_pool": POOL, "min_nodes": 1, "strict": True}
        return self.validate(1, node_group=None, launch_template_version=None, selector=CANARY, **settings)

    def add_canary(self, name):
        self.claim(name, "Launched", "Registered", pool=TRIAL, **CANARY)
        node = self.add_node(name, labels=CANARY | {"karpenter.sh/nodepool": TRIAL, "karpenter.sh/initialized": "true"})
        node["metadata"]["ownerReferences"] = [{"kind": "NodeClaim", "name": name}]
