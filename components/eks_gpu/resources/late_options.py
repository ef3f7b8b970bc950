"""Resource options whose values are known only after the resource has been declared."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import pulumi
from pulumi import Output

from .pulumi_internals import value_if_known

T = TypeVar("T")


def option_transform(source: Output[T], pick: Callable[[T], Mapping[str, list[str]]]) -> pulumi.ResourceTransform:
    """Adds to options such as `ignore_changes`, which take no Output. Nothing is added while `source` is unknown."""

    async def transform(args: pulumi.ResourceTransformArgs) -> pulumi.ResourceTransformResult | None:
        value = await value_if_known(source)
        additions = {} if value is None else {option: paths for option, paths in pick(value).items() if paths}
        for option, paths in additions.items():
            setattr(args.opts, option, [*(getattr(args.opts, option) or ()), *paths])
        return pulumi.ResourceTransformResult(args.props, args.opts) if additions else None

    return transform


def stop_ignoring_when(condition: Output[bool], path: str) -> pulumi.ResourceTransform:
    """Takes a path out of `ignore_changes` once `condition` is known to be true.

    It usually is not, and a transform that changes nothing is cheap: the SDK does not serialise the inputs again.
    """

    async def transform(args: pulumi.ResourceTransformArgs) -> pulumi.ResourceTransformResult | None:
        if not await value_if_known(condition):
            return None
        args.opts.ignore_changes = [each for each in args.opts.ignore_changes or () if each != path]
        return pulumi.ResourceTransformResult(args.props, args.opts)

    return transform


def create_again_when(is_deleted: Output[bool], path: str) -> pulumi.ResourceTransform:
    """Without a refresh, Pulumi creates a deleted object again only if it has a reason to replace it.

    `path` is an input that is otherwise ignored, and that has a new value once `is_deleted` is true.
    """

    async def transform(args: pulumi.ResourceTransformArgs) -> pulumi.ResourceTransformResult | None:
        if not await value_if_known(is_deleted):
            return None
        opts = args.opts
        opts.ignore_changes = [each for each in opts.ignore_changes or () if each != path]
        opts.replace_on_changes = [*(opts.replace_on_changes or ()), path]
        # It has a fixed name, so deleting the old one last would delete the new one. There is nothing left to protect.
        opts.delete_before_replace, opts.protect = True, False
        return pulumi.ResourceTransformResult(args.props, opts)

    return transform
