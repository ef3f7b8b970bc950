"""A stand-in for pulumi-eks 4.3's Cluster: its roles, security groups, EKS cluster, aws-auth and kubeconfig.

It leaves out the add-ons and the default nodes.
"""

import json

import grpc
import yaml
from pulumi.runtime.proto import provider_pb2 as pb
from pulumi.runtime.proto import resource_pb2, resource_pb2_grpc

from ..aws.seed import AUTO_NODE_POLICIES
from .plugin import REFERENCE, SIGNATURE, UNKNOWN, Plugin, PluginError, decode, encode, has_unknown, rpc, sdk_version

EXEC_VERSION = "client.authentication.k8s.io/v1beta1"
ALL_TRAFFIC = {"protocol": "-1", "fromPort": 0, "toPort": 0}
TO_THE_INTERNET = {"type": "egress", "cidrBlocks": ["0.0.0.0/0"], **ALL_TRAFFIC}


class EksPlugin(Plugin):
    package = "eks"

    @rpc
    def Configure(self, request):
        # The engine constructs components only in a plugin that takes secrets and references.
        return pb.ConfigureResponse(acceptSecrets=True, acceptResources=True, supportsPreview=True)

    @rpc
    def Construct(self, request):
        if request.type != "eks:index:Cluster":
            raise PluginError(f"the sandbox has no {request.type}")
        with grpc.insecure_channel(request.monitorEndpoint) as channel:
            return _Cluster(resource_pb2_grpc.ResourceMonitorStub(channel), request).construct()


class _Cluster:
    def __init__(self, monitor, request):
        self._monitor = monitor
        self._request = request
        self._args = decode(request.inputs)
        self._auto_mode = self._args.get("autoMode", {}).get("enabled", False)
        self._urn = None
        self._after = [
            *request.dependencies,
            *(urn for each in request.inputDependencies.values() for urn in each.urns),
        ]

    def construct(self):
        request, args = self._request, self._args
        if self._auto_mode and args.get("authenticationMode") not in ("API", "API_AND_CONFIG_MAP"):
            raise PluginError("Access entries are required when using EKS Auto Mode.")
        self._urn = self._monitor.RegisterResource(
            resource_pb2.RegisterResourceRequest(
                type=request.type, name=request.name, parent=request.parent, providers=request.providers
            )
        ).urn
        control_plane = nodes = None
        if not args.get("skipDefaultSecurityGroups", self._auto_mode):
            control_plane = self._security_group("eksClusterSecurityGroup", {})
            self._rule("eksClusterInternetEgressRule", control_plane, **TO_THE_INTERNET)
        auto_role = self._auto_mode_role()
        cluster = self._cluster(control_plane, auto_role)
        if control_plane:
            nodes = self._node_security_group(cluster, control_plane)
        roles = self._instance_roles()
        credentials = args.get("providerCredentialOpts") or {"profileName": request.config.get("aws:profile")}
        if args.get("authenticationMode") != "API":
            self._aws_auth(roles, _kubeconfig(cluster, credentials.get("roleArn"), credentials.get("profileName")))
        # The one that it hands out is meant for several people, so it has no profile.
        kubeconfig = _kubeconfig(cluster, credentials.get("roleArn"), None)
        own_group = cluster.get("vpcConfig", {}).get("clusterSecurityGroupId", UNKNOWN)
        state = {
            "eksCluster": _reference(cluster),
            "autoModeNodeRoleName": auto_role.get("name", UNKNOWN) if auto_role else "",
            "instanceRoles": list(map(_reference, roles)),
            "kubeconfig": UNKNOWN if has_unknown(kubeconfig) else kubeconfig,
            "kubeconfigJson": _as_text(json.dumps, kubeconfig),
            "clusterSecurityGroupId": control_plane["id"] if control_plane else own_group,
            "nodeSecurityGroupId": nodes["id"] if nodes else own_group,
            **({"nodeSecurityGroup": _reference(nodes)} if nodes else {}),
        }
        self._monitor.RegisterResourceOutputs(
            resource_pb2.RegisterResourceOutputsRequest(urn=self._urn, outputs=encode(state))
        )
        made_from = [each["urn"] for each in (cluster, nodes) if each]
        return pb.ConstructResponse(
            urn=self._urn, state=encode(state), stateDependencies={key: {"urns": made_from} for key in state}
        )

    def _cluster(self, control_plane, auto_role):
        args = self._args
        lists = [args.get(key, []) for key in ("subnetIds", "publicSubnetIds", "privateSubnetIds")]
        access = {"authenticationMode": args.get("authenticationMode"), "bootstrapClusterCreatorAdminPermissions": True}
        network = {"ipFamily": args["ipFamily"]} if "ipFamily" in args else {}
        automatic = {}
        if self._auto_mode:
            network["elasticLoadBalancing"] = {"enabled": True}
            compute = {"enabled": True, "nodePools": ["general-purpose", "system"]}
            if auto_role:
                compute["nodeRoleArn"] = auto_role.get("arn", UNKNOWN)
            automatic = {
                "computeConfig": compute | args["autoMode"].get("computeConfig", {}),
                "storageConfig": {"blockStorage": {"enabled": True}},
                "bootstrapSelfManagedAddons": False,
            }
        return self._aws(
            "eks/cluster:Cluster",
            "eksCluster",
            ignoring=["accessConfig.bootstrapClusterCreatorAdminPermissions"],
            name=args.get("name"),
            version=args.get("version"),
            roleArn=self._cluster_role().get("arn", UNKNOWN),
            tags=self._tags("eksCluster", {}),
            accessConfig=access if "authenticationMode" in args else None,
            kubernetesNetworkConfig=network or None,
            **automatic,
            vpcConfig={
                "subnetIds": UNKNOWN if UNKNOWN in lists else [subnet for each in lists for subnet in each],
                "securityGroupIds": [control_plane["id"]] if control_plane else [],
                "endpointPrivateAccess": args.get("endpointPrivateAccess"),
                "endpointPublicAccess": args.get("endpointPublicAccess"),
            },
        )

    def _node_security_group(self, cluster, control_plane):
        name = cluster.get("name", UNKNOWN)
        tags = UNKNOWN if name == UNKNOWN else {f"kubernetes.io/cluster/{name}": "owned"}
        nodes = self._security_group("nodeSecurityGroup", tags)
        self._rule("eksNodeIngressRule", nodes, type="ingress", self=True, **ALL_TRAFFIC)
        self._rule("eksNodeClusterIngressRule", nodes, **_tcp_from(control_plane, 1025, 65535))
        self._rule("eksExtApiServerClusterIngressRule", nodes, **_tcp_from(control_plane, 443, 443))
        self._rule("eksNodeInternetEgressRule", nodes, **TO_THE_INTERNET)
        self._rule("eksClusterIngressRule", control_plane, **_tcp_from(nodes, 443, 443))
        return nodes

    def _instance_roles(self):
        if "instanceRoles" in self._args:
            return [self._given(reference) for reference in self._args["instanceRoles"]]
        return [] if self._args.get("skipDefaultNodeGroup") or self._auto_mode else [self._role("instanceRole", "ec2")]

    def _auto_mode_role(self):
        if not self._auto_mode or not self._args["autoMode"].get("createNodeRole", True):
            return None
        return self._role("nodeRole", "ec2", AUTO_NODE_POLICIES)

    def _cluster_role(self):
        return self._role("eksRole", "eks", ["AmazonEKSComputePolicy"] if self._auto_mode else ())

    def _aws_auth(self, roles, kubeconfig):
        """The whole of mapRoles is the component's, and it takes the field back by force."""
        provider = self._child(
            "pulumi:providers:kubernetes", "eks-k8s", {"kubeconfig": _as_text(json.dumps, kubeconfig)}
        )
        node = {"username": "system:node:{{EC2PrivateDNSName}}", "groups": ["system:bootstrappers", "system:nodes"]}
        entries = [{"rolearn": role.get("arn", UNKNOWN), **node} for role in roles]
        metadata = {"name": "aws-auth", "namespace": "kube-system", "annotations": {"pulumi.com/patchForce": "true"}}
        data = {"mapRoles": _as_text(yaml.safe_dump, entries)}
        self._child(
            "kubernetes:core/v1:ConfigMap",
            "nodeAccess",
            {"apiVersion": "v1", "kind": "ConfigMap", "immutable": False, "metadata": metadata, "data": data},
            provider=f"{provider['urn']}::{provider['id']}",
        )

    def _role(self, suffix, service, policies=()):
        trust = {"Effect": "Allow", "Principal": {"Service": f"{service}.amazonaws.com"}, "Action": "sts:AssumeRole"}
        policy = json.dumps({"Version": "2012-10-17", "Statement": [trust]})
        role = self._aws("iam/role:Role", f"{suffix}-role", assumeRolePolicy=policy)
        for name in policies:
            inputs = {"role": role.get("name", UNKNOWN), "policyArn": f"arn:aws:iam::aws:policy/{name}"}
            self._aws("iam/rolePolicyAttachment:RolePolicyAttachment", f"{suffix}-{name}", **inputs)
        return role

    def _security_group(self, suffix, tags):
        return self._aws(
            "ec2/securityGroup:SecurityGroup",
            suffix,
            vpcId=self._args.get("vpcId"),
            revokeRulesOnDelete=True,
            tags=self._tags(suffix, tags),
        )

    def _rule(self, suffix, group, /, **inputs):
        self._aws("ec2/securityGroupRule:SecurityGroupRule", suffix, securityGroupId=group["id"], **inputs)

    def _tags(self, suffix, own):
        given = self._args.get("tags", {})
        return UNKNOWN if UNKNOWN in (own, given) else {"Name": f"{self._request.name}-{suffix}", **own, **given}

    def _given(self, reference):
        """The state of a resource that the program passed in."""
        request = resource_pb2.ResourceInvokeRequest(
            tok="pulumi:pulumi:getResource", args=encode({"urn": reference["urn"]})
        )
        found = decode(getattr(self._monitor.Invoke(request), "return"))
        return found["state"] | {"urn": reference["urn"], "id": reference.get("id") or UNKNOWN}

    def _aws(self, kind, suffix, /, ignoring=(), **inputs):
        provider = self._request.providers.get("aws", "")
        return self._child(f"aws:{kind}", suffix, inputs, provider=provider, ignoreChanges=ignoring)

    def _child(self, token, suffix, inputs, **options):
        answer = self._monitor.RegisterResource(
            resource_pb2.RegisterResourceRequest(
                type=token,
                name=f"{self._request.name}-{suffix}",
                parent=self._urn,
                custom=True,
                object=encode({key: value for key, value in inputs.items() if value is not None}),
                version=sdk_version("aws" if token.startswith("aws:") else "kubernetes"),
                dependencies=self._after,
                acceptSecrets=True,
                supportsPartialValues=True,
                **options,
            )
        )
        self._after.append(answer.urn)
        return decode(answer.object) | {"urn": answer.urn, "id": answer.id or UNKNOWN}


def _reference(resource):
    identifier = "" if resource["id"] == UNKNOWN else resource["id"]
    return {SIGNATURE: REFERENCE, "urn": resource["urn"], "id": identifier, "packageVersion": sdk_version("aws")}


def _tcp_from(group, first, last):
    return {
        "type": "ingress",
        "protocol": "tcp",
        "fromPort": first,
        "toPort": last,
        "sourceSecurityGroupId": group["id"],
    }


def _as_text(write, value):
    return UNKNOWN if has_unknown(value) else write(value)


def _kubeconfig(cluster, role, profile):
    authority, arn = cluster.get("certificateAuthority"), cluster.get("arn", UNKNOWN)
    region = UNKNOWN if arn == UNKNOWN else arn.split(":")[3]
    arguments = ["--region", region, "eks", "get-token", "--cluster-name", cluster.get("name", UNKNOWN)]
    arguments += ["--output", "json"]
    if role:
        arguments += ["--role", role]
    if profile:
        arguments += ["--profile", profile]
    command = {
        "apiVersion": EXEC_VERSION,
        "command": "aws",
        "args": arguments,
        "env": [{"name": "KUBERNETES_EXEC_INFO", "value": json.dumps({"apiVersion": EXEC_VERSION})}],
    }
    server = {
        "server": cluster.get("endpoint", UNKNOWN),
        "certificate-authority-data": authority["data"] if isinstance(authority, dict) else UNKNOWN,
    }
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "kubernetes", "cluster": server}],
        "contexts": [{"name": "aws", "context": {"cluster": "kubernetes", "user": "aws"}}],
        "current-context": "aws",
        "users": [{"name": "aws", "user": {"exec": command}}],
    }
