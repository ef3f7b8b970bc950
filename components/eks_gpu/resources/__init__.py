"""From a plan to Pulumi resources. Only this package imports a provider's SDK.

Type tokens and logical names form URNs, which are a stored format.
"""
