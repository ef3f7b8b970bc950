"""Whether the fields that choose an image fit together, and name one that exists."""

import re
from collections.abc import Iterator

from ... import amis
from ...amis.family import Family, Machine
from ...catalog import releases
from ...catalog.codes import error, error_if, finding
from ...catalog.defects import defect_of
from ...catalog.versions import dotted
from ...config.spelling import either, match, nearest, quote
from ...contract.findings import Finding
from ..facts import AwsFacts
from ..group_request import GroupRequest, HeldSettings
from ..model import Image


def unknown_family(name: str) -> Finding:
    names = [family.name for family in amis.FAMILIES]
    close = nearest(name, names)
    hint = f"did you mean {close}? Use" if close else "use"
    fix = f"{hint} {either(names)}. An image's id goes in `image_id`."
    return error("invalid-value", "`ami`", f"{quote(name)} is not an AMI family.", fix)


def check_fields(request: GroupRequest, machine: Machine) -> Iterator[Finding]:
    args, family, alias = request.args, request.family, request.alias
    if alias.driverless:
        message = f"{args['ami']} has no NVIDIA driver or toolkit, and NVIDIA's operator cannot add them there."
        yield error("ami-driverless", "`ami`", message, f"set `ami` to {family.name}, which is its NVIDIA variant.")
    if alias.arch and machine.types and alias.arch != machine.arch:
        message = f"{args['ami']} is for {alias.arch}; {machine.types[0].name} is {machine.arch}."
        fitting = [family] if machine.arch in family.architectures else amis.that_run(machine.types[0])
        names = either(each.name for each in fitting or amis.FAMILIES)
        yield error("architecture-mismatch", "`ami`", message, f"set `ami` to {names}.")
    pinned = request.pinned_release
    if args["release"] and not (pinned and pinned.startswith(alias.release or "")):
        message = f"{quote(args['release'])} is not a release of {args['ami']}."
        yield error("invalid-value", "`release`", message, _release_to_write(args["release"], request, machine))
    if machine.custom_image:
        # Where EKS does not manage the family, the release also says which driver image the operator needs.
        image_fields = {"release": args["release"] and family.managed_by_eks, "fips": machine.fips}
        for field, is_set in image_fields.items():
            if not is_set:
                continue
            message = f"`{field}` chooses among the published images, and `image_id` replaces them."
            yield error("field-unsupported", f"`{field}`", message, f"keep `{field}` or `image_id`.")
    elif machine.fips and not family.has_fips:
        message = f"{family.title} has no FIPS image for GPUs."
        yield error("field-unsupported", "`fips`", message, "set `ami` to bottlerocket, or bring an `image_id`.")


def _release_to_write(written: str, request: GroupRequest, machine: Machine) -> str:
    family, series = request.family, request.alias.release or request.family.default_release(machine.kubernetes)
    known = releases.releases_of(family.name, machine.kubernetes, machine.arch)
    if match(written.rpartition("@")[2], ("latest", "newest", "current", "recommended")):
        # The example is the last release known to exist. Where it has a date, that alone suits any Kubernetes version.
        candidates = [releases.pin_for(each, machine.kubernetes) for each in known[:1]]
        candidates.append(family.release_example.rpartition("-")[2])
        newest = series or max(candidates, key=lambda each: releases.build_of(family.name, each))
        # Following the newest would roll the nodes whenever AWS publishes an image.
        return (
            f"remove `release`: new nodes then get the newest release, and keep it. Or set `release` to {newest}, "
            "the last that this library knows. For a deployed group, eks-gpu outdated prints the newest that AWS has."
        )
    build = releases.build_of(family.name, written)
    if found := next((release for release in known if release.build == build), None):
        return f"set `release` to {releases.pin_for(found, machine.kubernetes)}."
    spelt = f"{series}/{dotted(build)}" if series else dotted(build)
    if build and re.fullmatch(family.release_form, spelt):
        return f"set `release` to {spelt}."
    return f"give one such as {request.alias.release or family.release_example}."


def check_defects(request: GroupRequest, machine: Machine, held: HeldSettings) -> Iterator[Finding]:
    """Nodes that run such a release already, and their successors, get only a warning."""
    if machine.release and not machine.custom_image and (defect := defect_of(request.family.name, machine.release)):
        is_running = any(releases.satisfies(each, machine.release) for each in held.running_releases)
        # Under Pulumi, the first pass does not know yet what runs.
        is_known = not request.facts.online or request.facts.cluster is not None
        yield finding(
            "release-broken",
            "`release`",
            f"GPU nodes are known to fail on {machine.release}: {defect.what} ({defect.source}).",
            f"set `release` to {defect.fixed_in} or later, or leave it unset.",
            severity=error_if(is_known and not is_running),
        )


def check_release(image: Image, family: Family, facts: AwsFacts) -> Iterator[Finding]:
    if image.parameter and image.parameter in facts.parameters and facts.parameters[image.parameter] is None:
        # With no release or id there is nothing to launch, so that case gets a code that `allow` cannot override.
        resolved = image.release or image.image_id
        yield error(
            "release-not-found" if resolved else "ami-not-found",
            "`release`",
            f"AWS has no such {family.title} release in this region: there is no parameter {image.parameter}.",
            "correct `release`, or leave it unset.",
        )
    elif image.release and (published := facts.parameters.get(image.parameter or "")) not in (None, image.release):
        # The parameter is found by the date or the version alone, and EKS wants the patch number or the commit too.
        message = f"AWS has no release {image.release}; it publishes that image as {published}."
        yield error("release-not-found", "`release`", message, f"set `release` to {published}.")
