"""From launching the process to a visible window and a drawn Zipf plot; and closing during a job."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from benchmarks.common import Inputs, report

_JOBS = ("lm", "embeddings")


def run(inputs: Inputs) -> None:
    first, later = _launch(inputs, "corpus"), [_launch(inputs, "corpus") for _ in range(5)]
    report("Window visible", f"{median(times['window'] for times in later):.2f} s", "0.5 s")
    report("Zipf plot drawn", f"{median(times['plot'] for times in later):.2f} s", "2 s")
    report("Zipf plot drawn at the very first start", f"{first['plot']:.2f} s", "6 s")
    for state in ("compiling", "training"):
        for tab in _JOBS:
            times = _launch(inputs, tab)
            report(f"Exit while the {tab} tab is {state}", f"{times['exit'] - times['closing']:.2f} s", "1 s")
        _launch(inputs, "warm")


def _launch(inputs: Inputs, scenario: str) -> dict[str, float]:
    """When the child reached each point, in seconds since its launch. Its kernel cache starts empty."""
    home = tempfile.mkdtemp(dir=inputs.scratch)  # with no last state, so that it opens on the sample
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(inputs.scratch / "kernels"), "NLPSTUDIO_HOME": home}
    began = time.time()
    command = [sys.executable, "-m", "benchmarks.startup_child", scenario]
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    times = {name: float(when) - began for name, when in map(str.split, output.splitlines())}
    return {**times, "exit": time.time() - began}
