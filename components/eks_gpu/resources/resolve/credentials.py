"""How `aws eks get-token` gets the identity that the AWS provider has."""

from dataclasses import dataclass
from typing import Any

from ...catalog.codes import finding
from ...config.spelling import camel
from ...contract.findings import Finding, Severity
from .aws_settings import decode_setting

# The AWS CLI cannot be told these, or they would be stored, and stale by the time of a destroy.
_IRREPRODUCIBLE = ("accessKey", "assumeRoleWithWebIdentity", "sharedConfigFiles", "sharedCredentialsFiles")
SETTINGS = ("profile", "assumeRoles", *_IRREPRODUCIBLE)


@dataclass(frozen=True)
class Credentials:
    profile: str | None
    role_arn: str | None
    unusable_settings: tuple[str, ...]
    """The provider's settings that the AWS CLI cannot be given."""

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "Credentials":
        # The SDK serialises roles under whichever spelling the program used.
        roles = [
            {camel(key): value for key, value in role.items() if value}
            for role in decode_setting(settings["assumeRoles"] or [])
        ]
        unusable_settings = [key for key in _IRREPRODUCIBLE if settings[key]]
        if len(roles) > 1 or any(set(role) - {"roleArn", "sessionName", "duration"} for role in roles):
            unusable_settings.append("assumeRoles")
        return cls(settings["profile"], roles[0].get("roleArn") if roles else None, tuple(unusable_settings))

    def refusal(self, severity: Severity = Severity.ERROR) -> Finding:
        message = f"The AWS provider sets {', '.join(self.unusable_settings)}, which aws eks get-token cannot be given."
        fix = (
            "move them into an AWS profile and set only that. Or pass a Kubernetes provider in the option providers, "
            "or, for an existing cluster, set the secret kubeconfig in a stack file."
        )
        return finding("provider-needed", "cluster", message, fix, severity=severity)
