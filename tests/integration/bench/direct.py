"""The baseline: the resources of a fleet of default AL2023 groups or pools, declared by hand.

It plans nothing, checks nothing, and makes one lookup, for the cluster. The validator's manifests come from a file.
"""

import atexit
import gc
import json
from pathlib import Path

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s

PLUGIN = "nvcr.io/nvidia/k8s-device-plugin:v0.20.0"
SOCKETS = "/var/lib/kubelet/device-plugins"
POLICIES = ("AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AmazonEKS_CNI_Policy")
TOLERATIONS = [{"key": "nvidia.com/gpu", "operator": "Exists"}]

config = pulumi.Config()
of_pools = config.require("kind") == "pools"
if threshold := config.get_int("gcThreshold"):
    gc.set_threshold(threshold)
    atexit.register(gc.freeze)
manifests = json.loads(Path("manifests.json").read_text())
rules, members = manifests["rules"], manifests["members"]
cluster = aws.eks.get_cluster_output(name="ml")


def kubeconfig(found):
    server = {"server": found.endpoint, "certificate-authority-data": found.certificate_authorities[0].data}
    arguments = ["eks", "get-token", "--cluster-name", "ml", "--region", "us-west-2"]
    command = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws", "args": arguments}
    return json.dumps(
        {
            "clusters": [{"name": "eks", "cluster": server}],
            "users": [{"name": "aws", "user": {"exec": command}}],
            "contexts": [{"name": "eks", "context": {"cluster": "eks", "user": "aws"}}],
            "current-context": "eks",
        }
    )


provider = k8s.Provider("k8s", kubeconfig=cluster.apply(kubeconfig), cluster_identifier=cluster.arn)


def after(*resources):
    return pulumi.ResourceOptions(provider=provider, depends_on=list(resources))


def policy(statement):
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


privileged = {"pod-security.kubernetes.io/enforce": "privileged"}
plugins = k8s.core.v1.Namespace("plugins", metadata={"name": "plugins", "labels": privileged}, opts=after())
checks = k8s.core.v1.Namespace(
    "checks", metadata={"name": "checks", "labels": manifests["namespaceLabels"]}, opts=after()
)
inside, wide = {"name": "validator", "namespace": "checks"}, {"name": "validator"}
needs = [
    k8s.core.v1.ConfigMap(
        "validator", metadata=inside, binary_data=manifests["code"], immutable=True, opts=after(checks)
    )
]
gate = {"name": "gate", "namespace": "checks"}
needs += [k8s.core.v1.ServiceAccount(each["name"], metadata=each, opts=after(checks)) for each in (inside, gate)]


def grant(name, metadata, account, rules):
    kind = "Role" if "namespace" in metadata else "ClusterRole"
    granted = getattr(k8s.rbac.v1, kind)(name, metadata=metadata, rules=rules, opts=after(checks, plugins))
    return getattr(k8s.rbac.v1, f"{kind}Binding")(
        name,
        metadata=metadata,
        role_ref={"api_group": "rbac.authorization.k8s.io", "kind": kind, "name": name},
        subjects=[{"kind": "ServiceAccount", **account}],
        opts=after(granted),
    )


def enforce(name):
    admission, spec = k8s.admissionregistration.v1, manifests["policies"][name]
    made = admission.ValidatingAdmissionPolicy(name, metadata={"name": name}, spec=spec, opts=after())
    enforced = {"policy_name": name, "validation_actions": ["Deny"]}
    return admission.ValidatingAdmissionPolicyBinding(name, metadata={"name": name}, spec=enforced, opts=after(made))


needs += [
    grant("validator", inside, inside, rules["jobNamespace"]),
    grant("validator", wide, inside, rules["jobCluster"]),
    grant("gate", gate, gate, rules["controllerNamespace"]),
    grant("gate", {"name": "gate"}, gate, rules["controllerCluster"]),
    grant("events", {"name": "events", "namespace": "default"}, gate, rules["events"]),
    grant("logs", {"name": "logs", "namespace": "plugins"}, gate, rules["logs"]),
    enforce("nodes"),
    enforce("pods"),
]
if of_pools:
    needs += [
        grant("canary", {"name": "canary", "namespace": "checks"}, inside, rules["canaryNamespace"]),
        grant("canary", {"name": "canary"}, inside, rules["canaryCluster"]),
        grant("pools", {"name": "pools"}, gate, rules["pools"]),
        enforce("claims"),
        enforce("held"),
        enforce("canary"),
    ]
needs += [
    k8s.scheduling.v1.PriorityClass(name, metadata={"name": name}, value=value, preemption_policy="Never", opts=after())
    for name, value in (("validator", 0), ("probe", -100), ("gate", 1000))
]
controller = k8s.apps.v1.Deployment(
    "gate",
    metadata=gate | {"annotations": {"pulumi.com/skipAwait": "true"}},
    spec=manifests["controller"],
    opts=after(*needs),
)


def device_plugin(name, labels):
    container = {
        "name": "plugin",
        "image": PLUGIN,
        "command": ["nvidia-device-plugin"],
        "env": [{"name": "NVIDIA_VISIBLE_DEVICES", "value": "all"}, {"name": "PASS_DEVICE_SPECS", "value": "true"}],
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": "sockets", "mountPath": SOCKETS}],
    }
    pod = {
        "nodeSelector": labels,
        "tolerations": TOLERATIONS,
        "containers": [container],
        "volumes": [{"name": "sockets", "hostPath": {"path": SOCKETS}}],
    }
    return k8s.apps.v1.DaemonSet(
        name,
        metadata={"name": name, "namespace": "plugins", "annotations": {"pulumi.com/skipAwait": "true"}},
        spec={"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}},
        opts=after(plugins),
    )


def node_role(name):
    trust = policy({"Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}})
    role = aws.iam.Role(name, name_prefix=f"{name}-", assume_role_policy=trust)
    policies = [
        aws.iam.RolePolicyAttachment(f"{name}-{each}", role=role.name, policy_arn=f"arn:aws:iam::aws:policy/{each}")
        for each in POLICIES
    ]
    reads = policy({"Action": ["ec2:DescribeInstances"], "Resource": "*"})
    policies.append(aws.iam.RolePolicy(name, name="cni", role=role.name, policy=reads))
    return role, policies


def record(name, *needed):
    data = {"spec.json": manifests["spec"]}
    return k8s.core.v1.ConfigMap(name, metadata={"namespace": "checks"}, data=data, immutable=True, opts=after(*needed))


def watcher(name):
    k8s.apps.v1.DaemonSet(
        f"watcher-{name}",
        metadata={"namespace": "checks", "annotations": {"pulumi.com/skipAwait": "true"}},
        spec=members[name]["watcher"],
        opts=after(*needs),
    )


def outputs(labels, role, job):
    return {
        "nodeRoleArn": role.arn,
        "amiType": "AL2023_x86_64_NVIDIA",
        "install": "device-plugin",
        "resourceName": "nvidia.com/gpu",
        "gpusPerNode": {"g5.xlarge": 1},
        "nodeSelector": labels,
        "tolerations": TOLERATIONS,
        "validation": job.metadata.apply(lambda found: json.loads(found.annotations.get("eks-gpu/report", "null"))),
    }


def declare_group(name):
    labels = {"example.com/group": name}
    plugin, settings = device_plugin(name, labels), record(name, controller)
    role, policies = node_role(name)
    watcher(name)
    disk = {"volume_type": "gp3", "volume_size": 200, "encrypted": "true", "delete_on_termination": "true"}
    template = aws.ec2.LaunchTemplate(
        name,
        name_prefix=f"{name}-",
        block_device_mappings=[{"device_name": "/dev/xvda", "ebs": disk}],
        metadata_options={"http_endpoint": "enabled", "http_tokens": "required", "http_put_response_hop_limit": 1},
        vpc_security_group_ids=[cluster.vpc_config.cluster_security_group_id],
    )
    nodes = aws.eks.NodeGroup(
        name,
        cluster_name="ml",
        node_group_name_prefix=f"{name}-",
        node_role_arn=role.arn,
        subnet_ids=config.require_object("subnets"),
        ami_type="AL2023_x86_64_NVIDIA",
        instance_types=["g5.xlarge"],
        launch_template={"id": template.id, "version": template.latest_version.apply(lambda number: str(int(number)))},
        scaling_config={"min_size": 1, "max_size": 1, "desired_size": 1},
        labels=labels,
        taints=[{"key": "nvidia.com/gpu", "value": "true", "effect": "NO_SCHEDULE"}],
        opts=pulumi.ResourceOptions(depends_on=[plugin, settings, *policies]),
    )
    text = json.dumps(members[name]["job"])
    spec = nodes.node_group_name.apply(lambda physical: json.loads(text.replace("PHYSICAL-NAME", physical)))
    job = k8s.batch.v1.Job(name, metadata={"namespace": "checks"}, spec=spec, opts=after(*needs))
    for each in ("validated", "passed"):
        record(f"{each}-{name}", job)
    return outputs(labels, role, job) | {"nodeGroup": nodes.node_group_name, "release": nodes.release_version}


def node_pool(name, labels, node_class, *needed):
    requirements = {"node.kubernetes.io/instance-type": "g5.xlarge", "karpenter.sh/capacity-type": "on-demand"}
    template = {
        "taints": [{"key": "nvidia.com/gpu", "value": "true", "effect": "NoSchedule"}],
        "startupTaints": [{"key": "example.com/gate", "effect": "NoSchedule"}],
        "expireAfter": "Never",
        "requirements": [{"key": key, "operator": "In", "values": [value]} for key, value in requirements.items()],
        "nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": node_class},
    }
    return k8s.apiextensions.CustomResource(
        name,
        api_version="karpenter.sh/v1",
        kind="NodePool",
        metadata={"name": name},
        spec={"template": {"metadata": {"labels": labels}, "spec": template}, "limits": {"nodes": "1"}},
        opts=after(*needed),
    )


def declare_pool(name):
    labels, trial_labels = {"example.com/group": name}, {"example.com/canary": name}
    role, policies = node_role(name)
    entry = aws.eks.AccessEntry(name, cluster_name="ml", principal_arn=role.arn, type="EC2_LINUX")
    may_pass = role.arn.apply(lambda arn: policy({"Action": "iam:PassRole", "Resource": arn}))
    policies.append(aws.iam.RolePolicy(f"{name}-pass", role=config.require("karpenterRole"), policy=may_pass))
    disk = {"volumeType": "gp3", "volumeSize": "200Gi", "encrypted": True, "deleteOnTermination": True}
    node_class = k8s.apiextensions.CustomResource(
        name,
        api_version="karpenter.k8s.aws/v1",
        kind="EC2NodeClass",
        metadata={"name": name},
        spec={
            "amiSelectorTerms": [{"alias": "al2023@latest"}],
            "role": role.name,
            "subnetSelectorTerms": [{"id": each} for each in config.require_object("subnets")],
            "securityGroupSelectorTerms": [{"id": cluster.vpc_config.cluster_security_group_id}],
            "metadataOptions": {"httpTokens": "required", "httpEndpoint": "enabled", "httpPutResponseHopLimit": 1},
            "blockDeviceMappings": [{"deviceName": "/dev/xvda", "rootVolume": True, "ebs": disk}],
        },
        opts=after(entry, *policies),
    )
    trial = f"{name}-trial"
    for_canary = [device_plugin(trial, trial_labels), record(trial, controller)]
    for_canary.append(node_pool(trial, trial_labels, name, node_class, *for_canary))
    for_canary.append(grant(trial, {"name": trial}, inside, members[name]["trialRules"]))
    # Only previews are timed, so this Job buys no canary: no node has the label that its pod selects.
    spec = members[name]["job"]
    spec["template"]["spec"]["nodeSelector"] = {"example.com/never": "true"}
    metadata = {"namespace": "checks", "annotations": {"pulumi.com/skipAwait": "true"}}
    job = k8s.batch.v1.Job(name, metadata=metadata, spec=spec, opts=after(*needs, *for_canary))
    watcher(name)
    pool = node_pool(name, labels, name, job, device_plugin(name, labels), record(name, controller))
    return outputs(labels, role, job) | {"nodePool": pool.urn.apply(lambda _: name), "release": "latest"}


declare = declare_pool if of_pools else declare_group
pulumi.export("members", {name: declare(name) for name in config.require_object("names")})
