"""Runs a program against Pulumi's mocks, and records what it registers."""

import asyncio
import base64
from dataclasses import dataclass, field

import pulumi
from pulumi.runtime.stack import run_pulumi_func

ZONES = {"subnet-a": "us-west-2a", "subnet-b": "us-west-2b"}
CLUSTER = {
    "name": "ml",
    "arn": "arn:aws:eks:us-west-2:111122223333:cluster/ml",
    "version": "1.32",
    "endpoint": "https://ml.eks.example",
    "vpcConfig": {"vpcId": "vpc-1", "subnetIds": list(ZONES), "clusterSecurityGroupId": "sg-cluster"},
    "certificateAuthorities": [{"data": "Q0E="}],
    "kubernetesNetworkConfigs": [{"ipFamily": "ipv4", "serviceIpv4Cidr": "172.20.0.0/16"}],
}
ANSWERS = {
    "getCluster": lambda _: CLUSTER,
    "getNodeGroups": lambda _: {"names": []},
    "getSubnet": lambda args: {"availabilityZone": ZONES[args["id"]], "vpcId": "vpc-1"},
    "getRouteTables": lambda _: {"ids": []},
    "getParameter": lambda args: {"value": "ami-0ubuntu" if "ubuntu" in args["name"] else "1.62.1-0a1b2c3d"},
    "getCapacityBlockReservation": lambda _: {
        "availabilityZone": "us-west-2b",
        "instanceType": "p5.48xlarge",
        "instanceCount": 4,
        "state": "active",
    },
}
OUTPUTS = {
    "Role": {"name": "role", "arn": "arn:aws:iam::111122223333:role/role"},
    "LaunchTemplate": {"latestVersion": 1},
    "NodeGroup": {"nodeGroupName": "physical", "resources": [{"autoscalingGroups": [{"name": "asg"}]}]},
    "Release": {"status": {"revision": 1}},
}


@dataclass
class Recording(pulumi.runtime.Mocks):
    answers: dict
    resources: list = field(default_factory=list)
    urns: list = field(default_factory=list)

    def new_resource(self, args):
        self.resources.append(args)
        outputs = args.inputs | OUTPUTS.get(args.typ.rpartition(":")[2], {})
        if "metadata" in outputs:
            outputs["metadata"] = {"name": args.name} | outputs["metadata"]
        return f"{args.name}-id", outputs

    def call(self, args):
        return self.answers[args.token.rpartition(":")[2]](args.args)

    def inputs(self, kind):
        return {each.name: each.inputs for each in self.resources if each.typ.endswith(f":{kind}")}

    def note_urn(self, args):
        """Mocks shorten a URN's chain of types, so it is built here from the parents."""
        parent = args.opts.parent
        above = (
            f"{parent.pulumi_resource_type}$" if parent and parent.pulumi_resource_type.startswith("eks-gpu") else ""
        )
        self.urns.append(f"{above}{args.type_}::{args.name}")


def run(program, *, config=None, **answers):
    recording = Recording(ANSWERS | answers)

    async def main():
        # A program that failed leaves its work behind.
        pulumi.runtime.settings.SETTINGS.rpc_manager.clear()
        pulumi.runtime.settings.SETTINGS.outputs.clear()
        pulumi.runtime.settings.set_root_resource(None)
        pulumi.runtime.set_mocks(recording, project="project", stack="stack", preview=False)
        pulumi.runtime.set_all_config(config or {})
        pulumi.runtime.register_stack_transformation(recording.note_urn)
        await run_pulumi_func(program)

    asyncio.run(main())
    return recording


def decoded(template):
    """A launch template's inputs, with its user data as lines."""
    text = base64.b64decode(template.get("userData", "")).decode()
    return template | ({"userData": text.split("\n")} if text else {})
