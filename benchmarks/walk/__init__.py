"""A seeded random walk over the whole window: python -m benchmarks.walk [--seed N] [--actions N]."""

import subprocess
import sys

from benchmarks.common import Inputs


def run(inputs: Inputs) -> None:
    """In a process of its own, whose memory and threads are all the window's."""
    subprocess.run([sys.executable, "-m", "benchmarks.walk"], check=True)
