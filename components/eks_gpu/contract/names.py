"""The names of Kubernetes resources, labels, annotations and variables that both the library and its pods use."""

GPU_RESOURCE = "nvidia.com/gpu"
EFA_RESOURCE = "vpc.amazonaws.com/efa"
TOLERATE_EVERY_TAINT = [{"operator": "Exists"}]

# Node labels. They are a stored format: deployed nodes carry them.
GROUP_LABEL = "eks-gpu/group"
FLEET_LABEL = "eks-gpu/fleet"
GENERATION_LABEL = "eks-gpu/generation"
PROFILE_LABEL = "eks-gpu/operator-profile"
OPT_OUT_LABEL = "nvidia.com/gpu.deploy.operands"
"""With the value false, the GPU Operator leaves the node alone."""
PLUGIN_CONFIG_LABEL = "nvidia.com/device-plugin.config"
MIG_CONFIG_LABEL = "nvidia.com/mig.config"
GATED_LABEL = "eks-gpu/gate"
"""With the value true, the node started behind the gate."""
VERDICT_LABEL = "eks-gpu/validation"
"""The verdict in a node's record: passed, failed or not-validated."""
NODE_CLASS_LABEL = "eks-gpu/node-class"
"""On a pool's nodes: the name of the node class that they were launched from."""
CANARY_LABEL = "eks-gpu/canary"
"""On a canary: a digest of what it is to prove. It is also the key of the taint that keeps workloads off it."""
DRAIN_LABEL = "eks-gpu/cordoned-for"
"""On a node that a drain has cordoned: whose drain it was. Only such a node is ever uncordoned."""
NODE_POOL_LABEL = "karpenter.sh/nodepool"
INITIALIZED_LABEL = "karpenter.sh/initialized"
NODE_GROUP_LABEL = "eks.amazonaws.com/nodegroup"
COMPUTE_TYPE_LABEL = "eks.amazonaws.com/compute-type"
"""Its value is auto on a node of Auto Mode."""
TEMPLATE_ID_LABEL = "eks.amazonaws.com/sourceLaunchTemplateId"
TEMPLATE_VERSION_LABEL = "eks.amazonaws.com/sourceLaunchTemplateVersion"

GATE_TAINT = "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu"
"""The taint's key. By its prefix, the cluster autoscaler takes a node that has it to be still starting."""
HOLD_TAINT = "status-taint.cluster-autoscaler.kubernetes.io/eks-gpu"
"""The key of the taint on a node that has failed in service. Unlike a startup taint, it cannot halt the autoscaler."""
HEALTH_ANNOTATION = "eks-gpu/health"
"""A node's record. It is a stored format, and `validator/node_health.py` has its rules."""

# Labels of our pods and ConfigMaps.
APP_LABEL = "app.kubernetes.io/name"
GATE_APP = "eks-gpu-gate"
VALIDATOR_APP = "eks-gpu-validator"
SETTINGS_APP = "eks-gpu-settings"
SETTINGS_SELECTOR = f"{APP_LABEL} in ({GATE_APP},{SETTINGS_APP})"
"""The ConfigMaps that hold the groups' Specs. Those of release 0.2.0 stay until an update has succeeded."""
VALIDATES_LABEL = "eks-gpu/validates"
"""On a Job's pod: the physical node group that it validates."""
PROBE_LABEL = "eks-gpu/probe"
"""The value identifies the node group that is being validated, or the gate."""
GATE_PROBES = "gate"
RUN_LABEL = "eks-gpu/run"

REPLACEMENTS_CONFIG_MAP = "replacements"
"""Where the controller counts the failed nodes that it has deleted."""
NODE_EVENTS_NAMESPACE = "default"
"""The API server takes a Node's events nowhere else."""

GATE_PORT = 9402
"""The controller's metrics and health checks."""

POLICY_CRD = "clusterpolicies.nvidia.com"
DRIVER_CRD = "nvidiadrivers.nvidia.com"

# Annotations of a validation Job. The sizes are not in the Spec, because a change of size must not rerun the Job.
REPORT_ANNOTATION = "eks-gpu/report"
EXPECTED_NODES_ANNOTATION = "eks-gpu/expected-nodes"
NODES_TO_REPLACE_ANNOTATION = "eks-gpu/takeover-size"
"""How many nodes of an older node group must be replaced. 0 means that the program asked to remove them."""
FINGERPRINT_ANNOTATION = "eks-gpu/validated-nodes"
"""Which nodes the Job ran for."""
EARLIER_PASS_ANNOTATION = "eks-gpu/earlier-pass"
"""The report of a pass that still holds for a pool's template. The Job gives that, and buys no canary."""

# Annotations of a serving NodePool. A change of these drifts no node.
TEMPLATE_ANNOTATION = "eks-gpu/template"
"""The value of CANARY_LABEL for what the pool now launches."""
ATTEMPT_ANNOTATION = "eks-gpu/attempt"
"""The gate counts a pool's failed nodes for each value of this."""

# The environment of a Job and of the controller.
SPEC_VARIABLE = "EKS_GPU_SPEC"
POD_NAME_VARIABLE = "EKS_GPU_POD_NAME"
POD_ADDRESS_VARIABLE = "EKS_GPU_POD_ADDRESS"
NAMESPACE_VARIABLE = "EKS_GPU_NAMESPACE"
SERVICE_ACCOUNT_VARIABLE = "EKS_GPU_SERVICE_ACCOUNT_DIR"
TERMINATION_LOG_VARIABLE = "EKS_GPU_TERMINATION_LOG"
