"""Walk the window at random. The exit status is 1 if anything went wrong."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks.walk.sandbox import Sandbox, slow_some_jobs
from benchmarks.walk.walker import Walker
from nlpstudio.ui import app
from scripts.launch import ALLOCATOR


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.walk", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--tab", help="keep going back to this tab, named by its key")
    parser.add_argument("--compare-every", type=int, default=80, metavar="N", help="actions between staleness checks")
    parser.add_argument("--patient", action="store_true", help="wait for every job, so that a seed repeats exactly")
    options = parser.parse_args()
    if ALLOCATOR.keys() - os.environ.keys():  # it is read when a process starts
        return subprocess.call([sys.executable, *sys.orig_argv[1:]], env=ALLOCATOR | os.environ)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"  # which has a clipboard of its own
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        sandbox = Sandbox(Path(folder))
        if not options.patient:
            slow_some_jobs(random.Random(options.seed))
        application, window = app.start([sandbox.corpora[0]])
        walker = Walker(window, sandbox, options)
        application.exec()
        return 0 if walker.conclude() else 1


if __name__ == "__main__":
    sys.exit(main())
