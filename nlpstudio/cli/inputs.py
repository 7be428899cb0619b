"""Reading a corpus named on the command line."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.options import CountingOptions
from nlpstudio.core.corpus.loading import load_corpus


def add_tokenized(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tokenized", action="store_true", help="one sentence a line, split on white space, nothing folded"
    )


def read_corpus(paths: Sequence[Path], tokenized: bool) -> Corpus:
    corpus = load_corpus(paths, CountingOptions(tokenized=tokenized))
    for skipped in corpus.source.skipped:
        print(f"Skipped {skipped}", file=sys.stderr)
    return corpus
