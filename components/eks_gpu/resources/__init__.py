"""From a plan to Pulumi resources. Only this package imports a provider's SDK.

Type tokens and logical names form URNs, which are a stored format.
"""

from ..garbage import collect_less_often

# Before the providers' SDKs are imported, since that is where most of the objects are made.
collect_less_often()
