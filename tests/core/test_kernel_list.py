"""The list of kernels that are compiled in the background. `python -m scripts.list_kernels` mends what fails here."""

import json
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import nlpstudio.core
from nlpstudio.core.kernel_list import KERNEL_LIST
from nlpstudio.core.kernels import Kernel

LINES = KERNEL_LIST.read_text(encoding="utf-8").splitlines()


def test_no_kernel_is_left_out():
    modules = [import_module(each.name) for each in pkgutil.walk_packages(nlpstudio.core.__path__, "nlpstudio.core.")]
    kernels = [value for module in modules for value in vars(module).values() if isinstance(value, Kernel)]
    assert {f"{each.__module__}:{each.__name__}" for each in kernels} == {json.loads(line)[0] for line in LINES}


def test_the_list_has_the_versions_that_the_features_use(tmp_path):
    """In a process of its own, where no table that a kernel makes is left over from another test."""
    command = [sys.executable, "-m", "scripts.list_kernels", tmp_path / "used.jsonl"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert set((tmp_path / "used.jsonl").read_text(encoding="utf-8").splitlines()) == set(LINES)
