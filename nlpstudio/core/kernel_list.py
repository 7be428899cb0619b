"""The versions of kernels that the studio's features use, so that they can be compiled before they are wanted."""

import json
from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any

from nlpstudio.core.files import resource
from nlpstudio.core.kernel_types import examples_of, types_of
from nlpstudio.core.kernels import Version

KERNEL_LIST = resource("kernels.jsonl")
"""Each line has a kernel's name and then its arguments' types. `scripts/list_kernels.py` writes it."""


def listed_versions() -> Iterator[tuple[Version, tuple[Any, ...]]]:
    """Each with arguments that it could take, in the order in which a class is likely to need them."""
    for line in KERNEL_LIST.read_text(encoding="utf-8").splitlines():
        name, *types = json.loads(line)
        arguments = examples_of(types)
        yield resolve_name(name).version(types_of(arguments)), arguments


def is_cache_incomplete() -> bool:
    """Whether a listed version is not in the cache, and could be put there."""
    return any(version.can_be_cached and not version.is_cached for version, _ in listed_versions())


def compile_missing(is_wanted: Callable[[], bool]) -> None:
    """Put the listed versions in the cache, for as long as that is wanted and the cache takes them."""
    for version, arguments in listed_versions():
        if not version.is_cached:
            version.load(arguments)
        if not is_wanted() or not version.can_be_cached:
            return
