"""Which arguments may be secret, and how a secret is kept out of findings."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..catalog.codes import error_if, finding
from ..config.deferred import Deferred, deferred_in
from ..config.parse import ParsedFleet
from ..config.paths import field_path, group_path
from ..config.spelling import quote
from ..contract.findings import Finding

# These stay encrypted in every resource that they reach. A pool's user data has a refusal of its own. Any other value
# becomes part of an id, or is copied by a provider into a property that it does not encrypt, such as `tagsAll`.
_STAY_SECRET = {("user_data",), ("kms_key_id",), ("validation", "revision"), ("operator", "values")}
_SECTIONS = ("validation", "operator")
_SHORTEST_HIDDEN = 4


@dataclass(frozen=True)
class Exposed:
    """An Output that would reach Pulumi's state in plain text."""

    value: Deferred
    path: str
    members: tuple[str, ...]
    """The names of the groups and pools that get it."""
    tag: str | None = None

    def finding(self, *, is_deployed: bool) -> Finding:
        """It never has the value."""
        subject = f"The tag {quote(self.tag)}" if self.tag else "This value"
        if is_deployed:
            message = f"{subject} is secret, but it is deployed, and Pulumi's state may have it in plain text."
            fix = "rotate it if it matters, and give a plain value. A new group or pool would be refused."
        else:
            message = f"{subject} is secret, but the providers would store it in plain text in Pulumi's state."
            fix = "give a plain value. If it is only derived from a secret and may be seen, use Pulumi's unsecret."
        return finding("secret-in-state", self.path, message, fix, severity=error_if(not is_deployed))


def exposed_outputs(parsed: ParsedFleet) -> Iterator[Exposed]:
    yield from _exposed(parsed.fleet, "", (*parsed.groups, *parsed.pools))
    for section, members in (("node_groups", parsed.groups), ("node_pools", parsed.pools)):
        for name, arguments in members.items():
            yield from _exposed(arguments, group_path(section, name), (name,))


def _exposed(
    arguments: Mapping[str, Any], path: str, members: tuple[str, ...], above: tuple[str, ...] = ()
) -> Iterator[Exposed]:
    for name, value in arguments.items():
        here = field_path(path, name)
        if name in _SECTIONS:
            yield from _exposed(value, here, members, (name,))
        elif name == "tags":
            yield from (Exposed(each, here, members, key) for key, each in value.items() if isinstance(each, Deferred))
        elif (*above, name) not in _STAY_SECRET:
            yield from (Exposed(each, here, members) for each in deferred_in(value))


def check_offline(parsed: ParsedFleet) -> Iterator[Finding]:
    """Offline, a stack file's secure value is a Deferred with no Output behind it."""
    return (each.finding(is_deployed=False) for each in exposed_outputs(parsed) if each.value.source is None)


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)
    elif value is not None:
        yield str(value).strip()


def without_secrets(findings: Iterable[Finding], secrets: Collection[object]) -> tuple[Finding, ...]:
    """A rule may quote a value, without knowing that it came from a secret."""
    texts = {text for text in texts_in(list(secrets)) if len(text) >= _SHORTEST_HIDDEN}
    if not texts:
        return tuple(findings)
    forms = sorted({*texts, *map(quote, texts)}, key=len, reverse=True)
    secret = re.compile("|".join(map(re.escape, forms)), re.IGNORECASE)
    return tuple(
        replace(found, message=secret.sub("[secret]", found.message), fix=secret.sub("[secret]", found.fix))
        for found in findings
    )
