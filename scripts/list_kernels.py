"""Rewrite resources/kernels.jsonl, the list of what is compiled in the background: python -m scripts.list_kernels

Run it when you add a kernel, or change the types that one is called with.
"""

import json
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.features import uses
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.core.kernel_list import KERNEL_LIST
from nlpstudio.core.kernel_types import Types
from nlpstudio.core.kernels import Kernel, Version

_CHARACTERS = 30_000


def versions_in_use(folder: Path) -> list[str]:
    """Use every feature on a short text. Gives a line for each version of a kernel that ran, in order of first use."""
    lines: dict[tuple[Kernel, Types], str] = {}
    find_version = Kernel.version

    def note_version(kernel: Kernel, types: Types) -> Version:
        if (kernel, types) not in lines:
            lines[kernel, types] = json.dumps([f"{kernel.function.__module__}:{kernel.function.__name__}", *types])
        return find_version(kernel, types)

    text = folder / "speech.txt"
    text.write_text(read_sample().documents[-1].utf8.decode()[:_CHARACTERS], encoding="utf-8")
    with patch.object(Kernel, "version", note_version):
        for _, use in uses(text, folder):
            use()
    return list(lines.values())


def main(path: str | Path = KERNEL_LIST) -> None:
    """The data folder is a new one, so that nothing is recalled from an earlier run."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NLPSTUDIO_HOME"] = folder
        lines = versions_in_use(Path(folder))
    Path(path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
