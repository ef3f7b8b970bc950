"""Admission policies. They confine a ServiceAccount where RBAC cannot: to some objects, or to some fields."""

from .api import Json


def confining_policy(
    namespace: str, account: str, resource: str, operations: list[str], conditions: dict[str, str], api_group: str = ""
) -> Json:
    """The spec of a ValidatingAdmissionPolicy. `conditions` has each one in CEL, by the message for breaking it."""
    rule = {"apiGroups": [api_group], "apiVersions": ["v1"], "resources": [resource], "operations": operations}
    is_account = f"request.userInfo.username == 'system:serviceaccount:{namespace}:{account}'"
    return {
        "failurePolicy": "Fail",
        "matchConstraints": {"resourceRules": [rule]},
        "matchConditions": [{"name": f"is-the-{account}", "expression": is_account}],
        "validations": [{"expression": expression, "message": message} for message, expression in conditions.items()],
    }
