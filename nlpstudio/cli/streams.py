"""Standard output and standard error, made to behave alike on every system."""

import errno
import io
import os
import sys

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def use_utf8() -> None:
    """A pipe or a file on Windows would get the system's code page, which lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows program without a console has None
            stream.reconfigure(encoding="utf-8", errors="replace")


def print_output(text: str) -> None:
    """It is no error if the reader, such as `head`, has what it wanted and closes the pipe."""
    try:
        print(text, flush=True)
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at its exit
