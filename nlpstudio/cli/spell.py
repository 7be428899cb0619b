"""nlpstudio spell"""

import re
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from pathlib import Path

from nlpstudio.cli.report import Report, table
from nlpstudio.core.spelling.checker import find_non_words
from nlpstudio.core.spelling.lexicon import DIALECTS, english
from nlpstudio.core.spelling.personal import personal_words
from nlpstudio.core.spelling.suggester import Suggester
from nlpstudio.core.text.readers import read_utf8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a text file")
    parser.add_argument("--dialect", default="any", choices=DIALECTS, help="default: %(default)s")
    parser.add_argument("--my-dictionary", action="store_true", help="accept the words added in the window")


def run(arguments: Namespace) -> Report:
    text = read_utf8(arguments.file, str(arguments.file)).decode()
    suggester = Suggester(english(arguments.dialect))
    findings = find_non_words(text, suggester.lexicon, allowed=personal_words() if arguments.my_dictionary else ())
    suggestions = {word: [found.text for found in suggester.suggest(word)] for word in set(findings.words)}
    line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
    problems, rows = [], []
    for word, start in zip(findings.words, findings.starts.tolist(), strict=True):
        line = bisect_right(line_starts, start)
        column = start - line_starts[line - 1] + 1
        problems.append(
            {"line": line, "column": column, "word": word, "kind": "non-word", "suggestions": suggestions[word]}
        )
        rows.append((f"{line}:{column}", word[:40], ", ".join(suggestions[word][:5])))
    listing = table([("Place", "Word", "Suggestions"), *rows], "<<<") if rows else "No misspelt words."
    return Report(problems, listing)
