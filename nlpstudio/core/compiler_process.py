"""Compiling the listed kernels into the cache, in a process of the lowest priority.

A thread would not do: the compiler holds the GIL, and a lock that a job needs for loading any other kernel.
"""

import multiprocessing
import signal
from multiprocessing.process import BaseProcess

import psutil

_LOWEST_PRIORITY = psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19  # type: ignore[attr-defined]


def start_compiler() -> BaseProcess:
    """The process reads no text of the user's, and ends with this one at the latest."""
    process = multiprocessing.get_context("spawn").Process(target=_run, name="compiler", daemon=True)
    process.start()
    return process


def _run() -> None:
    psutil.Process().nice(_LOWEST_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is meant for the window
    from nlpstudio.core.kernel_list import compile_missing  # slow to import, so only at low priority

    parent = multiprocessing.parent_process()
    assert parent
    compile_missing(parent.is_alive)  # a parent that is killed cannot end this process
