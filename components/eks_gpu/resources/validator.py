"""The validator's namespace, code, rights and Jobs."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Output

from ..contract.names import EXPECTED_NODES_ANNOTATION, TOLERATE_EVERY_TAINT
from ..contract.spec import OperatorSpec, Spec
from ..planning.model import PlannedValidation
from ..planning.validation import probe_priority_class
from ..validator import manifests
from ..validator.job.canary import rights as canary_rights
from ..validator.packaging import probe_code, validator_code
from ..validator.pod import job_deadline
from .admission_watch import AdmissionWatch
from .late_options import stop_ignoring_when
from .pulumi_internals import combine
from .rights import admission_policy, grant, priority_class
from .scope import Scope

_ACCOUNT = "validator"
_DIGEST = "eks-gpu/spec-digest"


@dataclass(frozen=True)
class JobRun:
    """What one Job does. After a pass it runs again only when its spec or a trigger changes."""

    spec: Spec | OperatorSpec
    triggers: Mapping[str, object] = field(default_factory=dict)
    details: Mapping[str, str] = field(default_factory=dict)
    """Annotations of the pod, such as the number of nodes. A Job that runs gets their latest values."""


@dataclass(frozen=True)
class _Manifest:
    spec: Any
    digest: str
    """A hash of the parts of the Job's spec whose change makes it run again."""


class Validator:
    """One for each component. Its Jobs and the gate share a restricted namespace that holds nothing else."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._logical_name = f"{scope.identity.logical_name}-validator"
        self._name = scope.identity.validation_namespace
        self._admission = AdmissionWatch(scope, self._name)
        self.namespace = k8s.core.v1.Namespace(
            self._logical_name,
            metadata={"name": self._name, "labels": manifests.NAMESPACE_LABELS},
            opts=scope.kubernetes(),
        ).metadata.name
        self.probe_priority_class = priority_class(
            scope, f"{self._logical_name}-probe", probe_priority_class(self._name), manifests.PROBE_PRIORITY_CLASS
        )

    def validation(
        self,
        name: str,
        plan: PlannedValidation,
        run: Output[JobRun],
        *,
        after: Sequence[pulumi.Resource] = (),
        reruns_for_details: Output[bool] | None = None,
    ) -> "k8s.batch.v1.Job":
        """A change in the run's `details` makes the Job run again only while `reruns_for_details` is true."""

        def manifest(code: str, probe_code: str, run: JobRun) -> _Manifest:
            assert isinstance(run.spec, Spec)
            run = replace(run, spec=replace(run.spec, probe_config_map=probe_code))
            return self._manifest(run, plan.spec.image, code, plan.job_tolerations)

        built = combine(manifest, self._validation_code, self.probe_code, run)
        return self._job(name, built, plan.spec.timeout_seconds, after, reruns_for_details)

    def operator_check(self, name: str, spec: Output[OperatorSpec], image: str, timeout: int) -> "k8s.batch.v1.Job":
        code = self.config_map("-operator-check", validator_code("operator-check"))
        # It tolerates every taint, because it must run even where no node suits the operator, to say so.
        manifest = combine(
            lambda checked, files: self._manifest(JobRun(checked), image, files, TOLERATE_EVERY_TAINT), spec, code
        )
        return self._job(name, manifest, timeout)

    @cached_property
    def probe_code(self) -> Output[str]:
        """The name of the probes' ConfigMap."""
        return self.config_map("-probe", probe_code())

    @cached_property
    def _validation_code(self) -> Output[str]:
        return self.config_map("", validator_code("validate"))

    def config_map(self, suffix: str, files: dict[str, str]) -> Output[str]:
        """Returns its name, which changes with the files."""
        return k8s.core.v1.ConfigMap(
            f"{self._logical_name}{suffix}",
            metadata={"namespace": self.namespace},
            data=files,
            immutable=True,
            opts=self._scope.kubernetes(protect=False),
        ).metadata.name

    @cached_property
    def canary_rights(self) -> list[pulumi.Resource]:
        scope, name, cluster_wide = self._scope, f"{self._logical_name}-canary", f"{self._name}-canary"
        spec = canary_rights.node_claim_policy(self._name, _ACCOUNT, scope.identity.id)
        policy = admission_policy(scope, name, cluster_wide, spec)
        in_namespace = {"name": "canary", "namespace": self.namespace}
        return [
            grant(scope, name, canary_rights.NAMESPACE_RULES, account=self._account, metadata=in_namespace),
            grant(
                scope,
                name,
                canary_rights.CLUSTER_RULES,
                account=self._account,
                metadata={"name": cluster_wide},
                after=[policy],
            ),
        ]

    def trial_pool_rights(self, logical_name: str, trial_pool: str) -> pulumi.Resource:
        rules, metadata = canary_rights.trial_pool_rules(trial_pool), {"name": f"eks-gpu-{trial_pool}"}
        return grant(self._scope, logical_name, rules, account=self._account, metadata=metadata)

    @property
    def _account(self) -> Any:
        return {"name": _ACCOUNT, "namespace": self.namespace}

    @cached_property
    def _job_needs(self) -> list[pulumi.Resource]:
        scope, name, account = self._scope, self._logical_name, self._account
        return [
            k8s.core.v1.ServiceAccount(name, metadata=account, opts=scope.kubernetes()),
            grant(scope, name, manifests.NAMESPACE_RULES, account=account, metadata=account),
            grant(scope, name, manifests.CLUSTER_RULES, account=account, metadata={"name": self._name}),
            priority_class(scope, name, self._name, manifests.VALIDATOR_PRIORITY_CLASS),
            self.probe_priority_class,
        ]

    def _manifest(self, run: JobRun, image: str, code: str, tolerations: Sequence[Any]) -> _Manifest:
        spec = manifests.job_spec(
            run.spec,
            image=image,
            code_config_map=code,
            service_account=_ACCOUNT,
            priority_class=self._name,
            tolerations=list(tolerations),
            triggers={f"eks-gpu/{key}": str(value) for key, value in run.triggers.items() if value},
        )
        digest = hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()[:16]
        spec["template"]["metadata"]["annotations"] |= {EXPECTED_NODES_ANNOTATION: "0", **run.details}
        return _Manifest(spec, digest)

    def _job(
        self,
        name: str,
        manifest: Output[_Manifest],
        timeout: int,
        after: Sequence[pulumi.Resource] = (),
        reruns_for_details: Output[bool] | None = None,
    ) -> "k8s.batch.v1.Job":
        # The provider compares `spec` with the live Job, which an admission webhook may have changed. So `spec` is
        # ignored, and the digest stands for it. Ignoring only a nested path would not do: in a replacement, older
        # engines keep such a path's old value.
        transforms = [] if reruns_for_details is None else [stop_ignoring_when(reruns_for_details, "spec")]
        # A secret digest would make the report, which is another annotation, secret too.
        digest = Output.unsecret(manifest.apply(lambda built: built.digest))
        annotations: Any = {"pulumi.com/replaceUnready": "true", _DIGEST: digest}
        job = k8s.batch.v1.Job(
            name,
            metadata={"namespace": self._name, "annotations": annotations},
            spec=manifest.apply(lambda built: built.spec),
            opts=self._scope.kubernetes(
                [*self._job_needs, *after],
                # A Job runs again by being replaced, which `protect` on the component must not forbid.
                protect=False,
                # With replaceUnready, this makes the `up` after a failure run a new Job, even if the old is gone.
                replace_on_changes=["*"],
                custom_timeouts=pulumi.CustomTimeouts(create=f"{job_deadline(timeout) + 120}s"),
                ignore_changes=["spec"],
                transforms=transforms,
            ),
        )
        self._admission.during(job, manifest)
        return job
