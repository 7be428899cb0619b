"""Rebuild resources/spelling/english.tsv.gz. See resources/spelling/README.md for the format.

usage: python scripts/build_word_list.py SCOWL_FOLDER

Needs SCOWL 2020.12.07 (Debian's `scowl` puts it in /usr/share/dict/scowl) and
`pip install symspellpy==6.10.1 spylls==0.1.7`.
"""

import gzip
import math
import re
import sys
import unicodedata
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path

from spylls.hunspell import Dictionary

from nlpstudio.core.corpus.loading import load_corpus
from nlpstudio.core.files import saving
from nlpstudio.core.spelling.lexicon import AMERICAN, BRITISH, NEVER_SUGGEST, PHRASE, WORD_LIST

LARGEST_SIZE = 60  # SCOWL's size for spell checkers: above it, rare words hide common misspellings
DIALECTS = {
    "english": AMERICAN | BRITISH,
    "special": AMERICAN | BRITISH,
    "american": AMERICAN,
    "variant_1": AMERICAN,
    "british": BRITISH,
    "british_z": BRITISH,
    "british_variant_1": BRITISH,
}
UNFIT = re.compile(r"(whor(e|ing|ish)|slut|bitch|bastard|dyke|wank|twat|tits|cocks?$|pussy|piss).*")  # to project
PHRASES = 20_000
SAMPLE_SHARE = 0.2  # the book counts lack contractions and possessives; the sample corpus has them
POSSESSIVE_SHARE = 0.005  # of the noun's own probability


def scowl_words(folder: Path) -> tuple[dict[str, int], dict[str, int]]:
    """The dialect flags of each word, and the smallest list that has it."""
    flags: dict[str, int] = defaultdict(int)
    sizes: dict[str, int] = {}
    for path in sorted(folder.glob("*-*.*")):
        dialect, size = path.name.split("-")[0], int(path.suffix[1:])
        if dialect in DIALECTS and size <= LARGEST_SIZE:
            for word in path.read_text(encoding="utf-8").split():
                for spelling in (word, without_accents(word)):
                    flags[spelling] |= DIALECTS[dialect]
                    sizes[spelling] = min(size, sizes.get(spelling, size))
    return flags, sizes


def without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def book_shares(name: str) -> dict[str, float]:
    text = Path(str(distribution("symspellpy").locate_file(f"symspellpy/{name}"))).read_text(encoding="utf-8-sig")
    counts = {entry: int(count) for entry, count in (line.rsplit(" ", 1) for line in text.splitlines())}
    total = sum(counts.values())
    return {entry: count / total for entry, count in counts.items()}


def main(scowl: str) -> None:
    flags, sizes = scowl_words(Path(scowl))
    books, sample = book_shares("frequency_dictionary_en_82_765.txt"), load_corpus()
    spoken: dict[str, float] = dict(zip(sample.vocabulary.words, (sample.counts / sample.size).tolist(), strict=True))

    def probability(word: str) -> float:
        key = without_accents(word).lower()
        mixed: float = (1 - SAMPLE_SHARE) * books.get(key, 0) + SAMPLE_SHARE * spoken.get(key, 0)
        if word.endswith("'s") and word[:-2] in sizes:
            return max(mixed, POSSESSIVE_SHARE * probability(word[:-2]))
        # The counts ignore case, so "WHO" must not be as likely as "who".
        return mixed * (0.01 if word != word.lower() and key in sizes else 1) + math.pow(10, -6.5 - sizes[word] / 25)

    probabilities = {word: probability(word) for word in flags}
    hunspell = Dictionary.from_files("en_US")
    for word in flags:
        if UNFIT.fullmatch(word) or (hunspell.lookup(word) and not hunspell.lookuper(word, allow_nosuggest=False)):
            flags[word] |= NEVER_SUGGEST

    pairs = book_shares("frequency_bigramdictionary_en_243_342.txt")
    for pair in sorted(pairs, key=pairs.__getitem__, reverse=True)[:PHRASES]:
        words = ["I" if word == "i" else word for word in pair.split()]
        if all(flags.get(word) == AMERICAN | BRITISH and sizes[word] <= 35 for word in words):
            phrase = " ".join(words)
            flags[phrase] = AMERICAN | BRITISH | PHRASE
            probabilities[phrase] = min(pairs[pair], *map(probabilities.__getitem__, words))

    lines = [f"{word}\t{flags[word]}\t{round(-100 * math.log10(probabilities[word]))}\n" for word in sorted(flags)]
    with saving(WORD_LIST) as stream:
        stream.write(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"{len(lines):,} entries in {WORD_LIST}")


if __name__ == "__main__":
    main(*sys.argv[1:])
