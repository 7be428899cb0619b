"""The pinned versions agree with pyproject.toml, on old Macs too."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[1]
DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
MARKERS = "sys_platform", "platform_machine", "platform_version"
MACHINES = {
    "Intel Mac, macOS 12": ("darwin", "x86_64", "Darwin Kernel Version 21.6.0: Mon Jun 24 00:56:10 PDT 2024"),
    "Apple silicon, macOS 15": ("darwin", "arm64", "Darwin Kernel Version 24.1.0: Thu Oct 10 21:03:15 PDT 2024"),
    "Windows": ("win32", "AMD64", "10.0.19045"),
    "Linux": ("linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC"),
}


def requirements(lines, machine):
    """The name and versions of each that applies on a machine."""
    environment = dict(zip(MARKERS, MACHINES[machine], strict=True))
    applying = [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(environment)]
    return [(canonicalize_name(each.name), each.specifier) for each in applying]


def pins(group, machine):
    lines = (ROOT / "scripts" / "pins" / f"{group}.txt").read_text(encoding="utf-8").splitlines()
    return {name: Version(pin.version) for name, (pin,) in requirements(lines, machine)}


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("group", ["run", "dev", "bench", "lowest"])
def test_every_dependency_has_a_pin_that_it_allows(group, machine):
    pinned = pins(group, machine)
    assert [name for name, allowed in requirements(DEPENDENCIES, machine) if pinned[name] not in allowed] == []


def test_the_lowest_pins_are_of_the_releases_that_the_floors_name():
    pinned = pins("lowest", "Linux")
    for name, allowed in requirements(DEPENDENCIES, "Linux"):
        [floor] = [Version(each.version).release for each in allowed if each.operator in (">=", "==")]
        assert pinned[name].release[: len(floor)] == floor, name


@pytest.mark.parametrize(("name", "last"), [("numba", "0.62.1"), ("pypdfium2", "5.11.0")])
def test_only_old_macs_are_held_at_the_last_release_with_wheels_for_them(name, last):
    assert pins("run", "Intel Mac, macOS 12")[name] == Version(last)
    assert pins("run", "Apple silicon, macOS 15")[name] == pins("run", "Linux")[name] > Version(last)
