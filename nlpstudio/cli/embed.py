"""nlpstudio embed"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nlpstudio.cli.inputs import add_corpus_options, read_corpus, refuse_overwriting
from nlpstudio.cli.report import Report, table
from nlpstudio.core.embeddings.formats import write_word2vec_text
from nlpstudio.core.embeddings.settings import TrainingSettings
from nlpstudio.core.embeddings.training import train_skipgram
from nlpstudio.core.files import saving

_NUMBERS = {
    "--dim": ("dimensions", "default: %(default)s"),
    "--window": ("window", "words to either side (default: %(default)s)"),
    "--epochs": ("epochs", "default: %(default)s"),
    "--negatives": ("negatives", "negative samples a window (default: %(default)s)"),
    "--min-count": ("min_count", "default: 5, or less where that would leave under 50 words"),
    "--threads": ("threads", "default: by cores and corpus size; with 1, a seed reproduces a run"),
    "--seed": ("seed", "default: %(default)s"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="file or folder to train on")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where to write word2vec text")
    parser.add_argument("--model", default="skipgram", choices=["skipgram"])
    parser.add_argument("--objective", default="negative", choices=["negative"])
    for flag, (field, text) in _NUMBERS.items():
        default = getattr(TrainingSettings, field)
        parser.add_argument(flag, dest=field, type=int, default=default, metavar="N", help=text)
    add_corpus_options(parser)


def run(arguments: Namespace) -> Report:
    settings = TrainingSettings(**{field: getattr(arguments, field) for field, _ in _NUMBERS.values()})
    sentences = read_corpus([arguments.corpus], arguments).sentences
    refuse_overwriting(arguments.out, arguments.corpus)
    with saving(arguments.out) as stream:  # opened first, so that a bad path costs no training
        began = time.perf_counter()
        vectors = train_skipgram(sentences, settings)
        seconds = time.perf_counter() - began
        write_word2vec_text(vectors, stream)
    words = len(vectors.vocabulary)
    rows = [("Words", f"{words:,}"), ("Seconds", f"{seconds:.2f}"), ("Saved to", str(arguments.out))]
    return Report({"words": words, "seconds": seconds}, table(rows, "<<"))
