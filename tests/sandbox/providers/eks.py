"""A stand-in for pulumi-eks's Cluster: its role, security groups, EKS cluster and kubeconfig, but no default nodes."""

import json

import grpc
from pulumi.runtime.proto import provider_pb2 as pb
from pulumi.runtime.proto import resource_pb2, resource_pb2_grpc

from .plugin import REFERENCE, SIGNATURE, UNKNOWN, Plugin, PluginError, decode, encode, has_unknown, rpc, sdk_version

TRUST = {"Effect": "Allow", "Principal": {"Service": "eks.amazonaws.com"}, "Action": "sts:AssumeRole"}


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
        self._urn = None
        self._after = [
            *request.dependencies,
            *(urn for each in request.inputDependencies.values() for urn in each.urns),
        ]

    def construct(self):
        request, args = self._request, self._args
        provider = request.providers.get("aws", "")
        if provider and "::default" not in provider and "providerCredentialOpts" not in args:
            raise PluginError("It looks like you're using an explicit AWS provider. Please set providerCredentialOpts.")
        self._urn = self._monitor.RegisterResource(
            resource_pb2.RegisterResourceRequest(
                type=request.type, name=request.name, parent=request.parent, providers=request.providers
            )
        ).urn
        trust = json.dumps({"Version": "2012-10-17", "Statement": [TRUST]})
        role = self._child("iam/role:Role", "eksRole", assumeRolePolicy=trust)
        groups = {}
        if not args.get("skipDefaultSecurityGroups"):
            for name in ("eksClusterSecurityGroup", "nodeSecurityGroup"):
                groups[name] = self._child("ec2/securityGroup:SecurityGroup", name, vpcId=args.get("vpcId"))["id"]
        lists = [args.get(key, []) for key in ("subnetIds", "publicSubnetIds", "privateSubnetIds")]
        cluster = self._child(
            "eks/cluster:Cluster",
            "eksCluster",
            name=args.get("name"),
            version=args.get("version"),
            roleArn=role.get("arn", UNKNOWN),
            tags=args.get("tags"),
            accessConfig={"authenticationMode": args.get("authenticationMode", "CONFIG_MAP")},
            kubernetesNetworkConfig={"ipFamily": args["ipFamily"]} if "ipFamily" in args else None,
            vpcConfig={
                "subnetIds": UNKNOWN if UNKNOWN in lists else [subnet for each in lists for subnet in each],
                "securityGroupIds": list(groups.values())[:1],
                "endpointPrivateAccess": args.get("endpointPrivateAccess"),
                "endpointPublicAccess": args.get("endpointPublicAccess"),
            },
        )
        own_group = cluster.get("vpcConfig", {}).get("clusterSecurityGroupId", UNKNOWN)
        kubeconfig = _kubeconfig(cluster, args.get("providerCredentialOpts", {}))
        reference = {SIGNATURE: REFERENCE, "urn": self._after[-1], "packageVersion": sdk_version("aws")}
        state = {
            "eksCluster": reference | {"id": "" if cluster["id"] == UNKNOWN else cluster["id"]},
            "kubeconfig": UNKNOWN if has_unknown(kubeconfig) else kubeconfig,
            "kubeconfigJson": UNKNOWN if has_unknown(kubeconfig) else json.dumps(kubeconfig),
            "clusterSecurityGroupId": groups.get("eksClusterSecurityGroup", own_group),
            "nodeSecurityGroupId": groups.get("nodeSecurityGroup", own_group),
        }
        self._monitor.RegisterResourceOutputs(
            resource_pb2.RegisterResourceOutputsRequest(urn=self._urn, outputs=encode(state))
        )
        return pb.ConstructResponse(
            urn=self._urn, state=encode(state), stateDependencies={key: {"urns": self._after[-1:]} for key in state}
        )

    def _child(self, kind, suffix, **inputs):
        answer = self._monitor.RegisterResource(
            resource_pb2.RegisterResourceRequest(
                type=f"aws:{kind}",
                name=f"{self._request.name}-{suffix}",
                parent=self._urn,
                custom=True,
                object=encode({key: value for key, value in inputs.items() if value is not None}),
                provider=self._request.providers.get("aws", ""),
                version=sdk_version("aws"),
                dependencies=self._after,
                acceptSecrets=True,
                supportsPartialValues=True,
            )
        )
        self._after.append(answer.urn)
        return decode(answer.object) | {"id": answer.id or UNKNOWN}


def _kubeconfig(cluster, credentials):
    authority = cluster.get("certificateAuthority")
    arguments = ["eks", "get-token", "--cluster-name", cluster.get("name", UNKNOWN), "--output", "json"]
    command = {
        "apiVersion": "client.authentication.k8s.io/v1beta1",
        "command": "aws",
        "args": arguments + (["--role", credentials["roleArn"]] if "roleArn" in credentials else []),
        "env": [{"name": "AWS_PROFILE", "value": credentials["profileName"]}] if "profileName" in credentials else [],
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
