"""Writing ARPA files."""

from typing import BinaryIO

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, offsets
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import helper, kernel
from nlpstudio.core.lm.arpa.spelling import LOG_OF_ZERO, RESERVED, escaped
from nlpstudio.core.lm.backoff import BackoffModel, compile_model
from nlpstudio.core.lm.model import LanguageModel
from nlpstudio.core.lm.ngram_model import NgramModel
from nlpstudio.core.lm.stream import END
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, part, silent, slices
from nlpstudio.core.simd import load_int64, store_int64

_LINES_A_SLICE = 1 << 15
_NUMBER_BYTES = 12
_TAB, _NEWLINE, _MINUS, _DOT, _ZERO = b"\t\n-.0"
_THREE_DIGITS = np.array([int.from_bytes(b"%03d" % number, "little") for number in range(1000)])


def refuse_unwritable(model: LanguageModel) -> None:
    if not isinstance(model, NgramModel | BackoffModel):
        raise StudioError("ARPA holds one back-off model over words, so it cannot hold word classes or a mixture.")
    if model.conventions.size or (isinstance(model, NgramModel) and model.counts.is_partial):
        raise StudioError("An ARPA file names every word, so a model with a given V or partial counts has none.")
    if model.conventions.departures:
        raise StudioError("Other tools expect the unknown word and the end marker. Turn both on to export the model.")


def write_arpa(model: LanguageModel, stream: BinaryIO, progress: Progress = silent) -> None:
    """Logarithms have six decimals, and that of zero is -99."""
    refuse_unwritable(model)
    stored = compile_model(model, part(progress, 0, 0.3)) if isinstance(model, NgramModel) else model
    assert isinstance(stored, BackoffModel)
    words = [f"{word} ".encode() for word in (*RESERVED, *map(escaped, stored.vocabulary.words[len(RESERVED) :]))]
    pool, starts = (
        np.frombuffer(b"".join([*words, bytes(16)]), np.uint8),
        offsets(np.fromiter(map(len, words), np.int64)),
    )
    sizes, listed = np.diff(starts), [int(np.count_nonzero(each >= 0)) for each in stored.probabilities]
    # KenLM reads no unigram model, so one bigram is added that changes nothing.
    padding = f"\n\\2-grams:\n{_logarithms(stored.probabilities[0])[END]:.6f}\t<s> </s>\n" * (stored.reach == 1)
    heading = "".join(f"ngram {n}={size}\n" for n, size in enumerate(listed + [1] * bool(padding), 1))
    stream.write(f"\\data\\\n{heading}".encode())

    def lines(span: tuple[int, int, int]) -> Ints:
        n, first, last = span
        places = np.array(stored.trie.spell_out(n, first, last))
        weights = _logarithms(stored.weights[n - 1][first:last]) if n < stored.reach else np.empty(0, np.float32)
        text = np.empty(int(sizes.take(places).sum()) + 2 * _NUMBER_BYTES * (last - first) + 32, np.uint8)
        logs = _logarithms(stored.probabilities[n - 1][first:last]).clip(None, 0)
        return text[: _format(logs, weights, places, pool, starts, _THREE_DIGITS, text)]

    for n, probabilities in enumerate(stored.probabilities, 1):
        stream.write(f"\n\\{n}-grams:\n".encode())
        stage = part(
            progress, 0.3 + 0.7 * sum(listed[: n - 1]) / sum(listed), 0.3 + 0.7 * sum(listed[:n]) / sum(listed)
        )
        spans = ((n, *span) for span in slices(len(probabilities), _LINES_A_SLICE, stage, f"Writing {n}-grams"))
        for text in in_parallel(lines, spans):
            stream.write(text.data)
    stream.write(f"{padding}\n\\end\\\n".encode())


def _logarithms(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.maximum(np.log10(values), np.float32(LOG_OF_ZERO))


@helper
def _write_number(value: float, digits: Ints, text: Ints, at: int) -> int:
    """Six decimals of a value under 100."""
    millionths = np.uint32(abs(value) * 1e6 + 0.5)
    whole, fraction = int(millionths // np.uint32(10**6)), millionths % np.uint32(10**6)
    text[at] = _MINUS
    at += value < 0
    text[at] = _ZERO + whole // 10
    at += whole >= 10
    decimals = digits[fraction // np.uint32(1000)] | digits[fraction % np.uint32(1000)] << 24
    store_int64(text, at, _ZERO + whole % 10 | _DOT << 8 | decimals << 16)
    return at + 8


@kernel
def _format(logs: Floats, weights: Floats, places: Ints, pool: Ints, starts: Ints, digits: Ints, text: Ints) -> int:
    at = 0
    for line in range(len(logs)):
        if not logs[line] <= 0:  # NaN: only a context, which a reader will put back
            continue
        at = _write_number(logs[line], digits, text, at)
        text[at] = _TAB
        at += 1
        for k in range(len(places)):
            start = starts[places[k, line]]
            size = starts[places[k, line] + 1] - start
            store_int64(text, at, load_int64(pool, start))  # too much is copied, and then overwritten
            store_int64(text, at + 8, load_int64(pool, start + 8))
            for done in range(16, size, 8):
                store_int64(text, at + done, load_int64(pool, start + done))
            at += size
        if len(weights):
            text[at - 1] = _TAB
            at = _write_number(weights[line], digits, text, at) + 1
        text[at - 1] = _NEWLINE
    return at
