"""python -m benchmarks [TOPIC ...]. Those that open the window need a display."""

import argparse
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.common import Inputs

TOPICS = (
    "startup",
    "first_use",
    "window",
    "commands",
    "features",
    "corpus",
    "search",
    "lm",
    "byte_pairs",
    "spelling",
    "dictionaries",
    "editor",
    "usage",
    "alignment",
    "embeddings",
    "vectors",
    "sentiment",
    "syntax",
    "homework",
    "workspaces",
    "safety",
    "walk",
)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"from {', '.join(TOPICS)} (default: all)")
    parser.add_argument("--large", type=Path, metavar="FILE", help="also time this text, a sentence a line")
    parser.add_argument("--spelling", type=Path, metavar="FOLDER", help="tab-separated files of spelling errors")
    parser.add_argument("--conllu", type=Path, nargs=2, metavar=("TRAIN", "TEST"), help="tagged sentences")
    arguments = parser.parse_args()
    if unknown := set(arguments.topics) - set(TOPICS):
        parser.error(f"no such topic: {', '.join(unknown)}")
    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores", flush=True)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers' bytecode was written when they were installed
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NLPSTUDIO_HOME"] = scratch
        for topic in arguments.topics or TOPICS:
            inputs = Inputs(Path(scratch), arguments.large, arguments.spelling, arguments.conllu)
            import_module(f"benchmarks.{topic}").run(inputs)


if __name__ == "__main__":
    main()
