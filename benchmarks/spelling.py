"""How often the word that was meant is suggested first, and among the first five."""

import csv
import time

from benchmarks.common import Inputs, report
from nlpstudio.core.spelling.checker import find_non_words
from nlpstudio.core.spelling.lexicon import english
from nlpstudio.core.spelling.suggester import Suggester


def run(inputs: Inputs) -> None:
    if not inputs.spelling:
        report("Spelling", "skipped: it needs --spelling FOLDER")
        return
    suggester = Suggester(english())
    suggester.suggest("warm")
    for path in sorted(inputs.spelling.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as stream:
            rows = [
                r for r in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE) if r["kind"] == "non-word"
            ]
        flagged = [row for row in rows if find_non_words(row["typed"], suggester.lexicon).words]
        began = time.perf_counter()
        found = [[each.text.lower() for each in suggester.suggest(row["typed"])] for row in flagged]
        each_ms = 1000 * (time.perf_counter() - began) / len(flagged)
        first, five = (
            sum(row["meant"].lower() in texts[:depth] for row, texts in zip(flagged, found, strict=True)) / len(rows)
            for depth in (1, 5)
        )
        report(
            f"Spelling, {path.stem} ({len(rows):,} non-words)",
            f"{first:.1%} first, {five:.1%} in five; {each_ms:.1f} ms a word",
        )
