"""nlpstudio lm"""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nlpstudio.cli.inputs import add_corpus_options, read_corpus
from nlpstudio.cli.report import Report, table
from nlpstudio.core.lm.counts import MAX_ORDER, count_ngrams
from nlpstudio.core.lm.evaluation import evaluate
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.remarks import remarks
from nlpstudio.core.lm.smoothing import DEFAULT_ALPHA, DEFAULT_SMOOTHING, SMOOTHINGS, make_smoother


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", type=Path, metavar="TRAIN", help="file or folder to train on")
    parser.add_argument("--test", type=Path, required=True, help="file or folder to score")
    parser.add_argument("--order", type=int, default=3, choices=range(1, MAX_ORDER + 1), help="default: 3")
    parser.add_argument("--smoothing", default=DEFAULT_SMOOTHING, choices=SMOOTHINGS, help="default: %(default)s")
    parser.add_argument("--alpha", type=float, default=DEFAULT_ALPHA, help="for add-alpha (default: %(default)s)")
    add_corpus_options(parser)


def run(arguments: Namespace) -> Report:
    smoother = make_smoother(arguments.smoothing, arguments.alpha)
    test, train = (read_corpus([path], arguments).sentences for path in (arguments.test, arguments.train))
    model = LanguageModel(count_ngrams(train, arguments.order), arguments.order, smoother)
    scores = evaluate(model, test)
    figures = {
        "perplexity": scores.perplexity,
        "perplexity_without_oov": scores.perplexity_without_unknown,
        "cross_entropy": scores.cross_entropy,
    }
    notes = remarks(model, scores)
    rows = [
        ("Model", f"{smoother.name}, order {model.order}"),
        ("Perplexity", f"{scores.perplexity:.4f}"),
        ("Without unknown words", f"{scores.perplexity_without_unknown:.4f}"),
        ("Cross-entropy", f"{scores.cross_entropy:.4f} bits a token"),
        ("Tokens", f"{scores.tokens:,} (words and sentence ends)"),
        ("Unknown words", f"{scores.unknown:,} ({scores.unknown_rate:.2%})"),
    ]
    data = {name: value if math.isfinite(value) else "Infinity" for name, value in figures.items()}
    return Report(
        {**data, "oov": scores.unknown, "tokens": scores.tokens, "notes": notes},
        "\n\n".join([table(rows, "<<"), *notes]),
    )
