"""The CKY recurrence. The same loops find the best score, add up probabilities, and count parses."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from nlpstudio.core.arrays import Floats, Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.kernels import kernel
from nlpstudio.core.progress import Progress, part, silent
from nlpstudio.core.syntax.parsing.normal_form import NormalForm, Weights

MOST_ENTRIES = 20_000_000
Place = TypeVar("Place", int, Ints)

BEST, SUM = -1, 0
"""How scores combine: the highest sum of logs, or the sum of products. A prime means that sum modulo the prime."""
_FLOAT_BITS = 1000
_MOST_DIGITS = 4000  # Python writes out no integer of more than 4,300
_PRIMES_BELOW = 2**23  # residues are signed, so 256 products of two add up exactly in a float


def cell_number(start: int | Ints, end: Place) -> Place:
    """Spans of no words have cells too."""
    return end * (end + 1) // 2 + start  # type: ignore[return-value]


@dataclass(frozen=True, eq=False)
class Scores:
    values: Floats  # by cell and slot
    exponents: Ints  # by cell: sums are stored over this power of two, so that none underflows

    def log(self, start: int, end: int, symbol: int) -> float:
        """Of a sum."""
        value = self.values.item(cell := cell_number(start, end), symbol)
        return math.log(value) + self.exponents.item(cell) * math.log(2) if value else -math.inf


def fill(form: NormalForm, words: Sequence[str], weights: Weights, how: int, progress: Progress = silent) -> Scores:
    size = len(words)
    if (cells := cell_number(size, size) + 1) * form.slots > MOST_ENTRIES:
        most = math.isqrt(2 * MOST_ENTRIES // form.slots) - 2
        raise StudioError(f"A grammar of {form.slots:,} symbols can parse {most} words at most. This is {size}.")
    rules, links, nothing = (
        np.asarray(each % how if how > SUM else each, np.float64)
        for each in (weights.rules, weights.links, weights.empties)
    )
    values, exponents = np.full((cells, form.slots), -np.inf if how == BEST else 0.0), np.zeros(cells, np.int64)
    places = np.arange(size + 1)
    values[cell_number(places, places), : len(nothing)] = nothing
    for start, word in enumerate(words):
        own = form.lexicon.get(word, [])
        values[cell_number(start, start + 1), form.inlets[form.parents[own]]] = rules[own]
    pairs = form.pair_starts, form.pair_rights, form.pair_targets, rules[form.pair_rules]
    totals = np.empty(len(form.pair_rules))
    for width in range(1, size + 1):
        progress(width / (size + 1), "Filling the chart")
        _fill_width(how, size, width, values, exponents, *pairs, form.link_targets, form.link_sources, links, totals)
    return Scores(values, exponents)


def exact_count(form: NormalForm, words: Sequence[str], sums: Scores, progress: Progress = silent) -> int:
    """The number of parses. `sums` has its leading digits, and remainders by enough primes give the rest."""
    top, bits = cell_number(0, len(words)), max(sums.log(0, len(words), 0) / math.log(2), 0)
    is_sound = sums.exponents.max() < _FLOAT_BITS  # else a small count may have vanished beside a vast one
    if bits < 52 and is_sound:
        return round(math.ldexp(sums.values.item(top, 0), sums.exponents.item(top)))
    if bits > _MOST_DIGITS * math.log2(10):
        raise StudioError(f"The number of parses has over {_MOST_DIGITS:,} digits. Remove some unit or empty rules.")
    shift = max(int(bits) - 52, 0)
    count, modulus, unchanged = round(2 ** (bits - shift)) << shift, 1, 0
    for prime in _primes():
        if modulus.bit_length() > bits - 28 and (is_sound or unchanged >= 3):
            break
        done = modulus.bit_length() / (bits + 100)
        residue = int(fill(form, words, form.counts, prime, part(progress, done, done)).values[top, 0])
        digit = ((residue - count) * pow(modulus, -1, prime) + prime // 2) % prime - prime // 2
        count, modulus, unchanged = count + modulus * digit, modulus * prime, 0 if digit else unchanged + 1
    return count


def _primes() -> Iterator[int]:
    divisors = np.arange(3, math.isqrt(_PRIMES_BELOW) + 1, 2)
    return (number for number in range(_PRIMES_BELOW - 1, 0, -2) if (number % divisors).all())


@kernel
def _fill_width(
    how: int,
    size: int,
    width: int,
    values: Floats,
    exponents: Ints,
    starts: Ints,
    rights: Ints,
    targets: Ints,
    weights: Floats,
    link_targets: Ints,
    link_sources: Ints,
    link_weights: Floats,
    totals: Floats,
) -> None:
    zero, prime = -np.inf if how == BEST else 0.0, float(max(how, 0))
    inverse = 1 / prime if how > SUM else 0.0  # so that reducing by the prime leaves a plain sum as it is
    for start in range(size - width + 1):
        end = start + width
        row = end * (end + 1) // 2
        cell, exponent = values[row + start], -(1 << 40) if width > 1 else 0
        for split in range(start + 1, end):
            exponent = max(exponent, exponents[split * (split + 1) // 2 + start] + exponents[row + split])
        for pair in range(len(totals)):
            totals[pair] = zero
        for split in range(start + 1, end):
            first = split * (split + 1) // 2 + start
            left, right = values[first], values[row + split]
            scale = math.ldexp(1.0, max(exponents[first] + exponents[row + split] - exponent, -2000))
            for symbol in range(len(starts) - 1):
                value = left[symbol]
                if value == zero:
                    continue
                # Unsigned, to spare the check for a negative index.
                for at in range(np.uint64(starts[symbol]), np.uint64(starts[symbol + 1])):
                    if how == BEST:
                        totals[at] = max(totals[at], value + right[rights[at]])
                    else:
                        totals[at] += value * scale * right[rights[at]]
        for pair in range(len(totals)):
            total = totals[pair]
            if total == zero:
                continue
            if how == BEST:
                cell[targets[pair]] = max(cell[targets[pair]], total + weights[pair])
            else:
                cell[targets[pair]] += (total - prime * np.rint(total * inverse)) * weights[pair]
        for link in range(len(link_weights)):
            target, value = link_targets[link], cell[link_sources[link]]
            if how == BEST:
                cell[target] = max(cell[target], value + link_weights[link])
            else:
                total = cell[target] + (value - prime * np.rint(value * inverse)) * link_weights[link]
                cell[target] = total - prime * np.rint(total * inverse)
        if how > SUM:
            for slot in range(len(cell)):
                cell[slot] -= prime * np.rint(cell[slot] * inverse)
        elif how == SUM:
            largest = 0.0
            for slot in range(len(cell)):
                largest = max(largest, cell[slot])
            shift = max(math.frexp(largest)[1], -1000)
            exponents[row + start] = exponent + shift if largest else -(1 << 30)
            scale = math.ldexp(1.0, -shift)
            for slot in range(len(cell)):
                cell[slot] *= scale
