"""nlpstudio spell"""

import re
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from pathlib import Path

from nlpstudio.cli.report import Report, table
from nlpstudio.core.spelling.checker import find_problems, suggest_for_all
from nlpstudio.core.spelling.context import ContextModel
from nlpstudio.core.spelling.dictionaries import DictionaryFiles
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.lexicon import DIALECTS, english
from nlpstudio.core.spelling.personal import personal_words
from nlpstudio.core.spelling.suggester import CORRECTORS, IN_CONTEXT, Suggester
from nlpstudio.core.text.readers import read_utf8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a text file")
    parser.add_argument("--dialect", default="any", choices=DIALECTS, help="default: %(default)s")
    parser.add_argument("--dictionary", type=Path, metavar="FILE", help="a Hunspell .dic or a word list, not English")
    parser.add_argument("--my-dictionary", action="store_true", help="accept the words added in the window")
    parser.add_argument("--corrector", default=IN_CONTEXT, choices=CORRECTORS, help="default: %(default)s")
    parser.add_argument("--no-hints", action="store_true", help="list only non-words, not unlikely real words")


def run(arguments: Namespace) -> Report:
    text = read_utf8(arguments.file, str(arguments.file)).decode()
    lexicon = (
        DictionaryFiles.read(arguments.dictionary).lexicon() if arguments.dictionary else english(arguments.dialect)
    )
    suggester = Suggester(
        lexicon,
        context=ContextModel(general_english()) if lexicon.is_english and arguments.corrector == IN_CONTEXT else None,
        corrector=arguments.corrector,
        personal=personal_words() if arguments.my_dictionary else (),
    )
    found = find_problems(text, suggester, hints=not arguments.no_hints)
    line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
    problems, rows = [], []
    offered = suggest_for_all(text, found, suggester)
    for word, start, is_real, texts in zip(
        found.words, found.starts.tolist(), found.are_real.tolist(), offered, strict=True
    ):
        line, kind = bisect_right(line_starts, start), "real-word" if is_real else "non-word"
        column = start - line_starts[line - 1] + 1
        problems.append({"line": line, "column": column, "word": word, "kind": kind, "suggestions": texts})
        rows.append((f"{line}:{column}", word[:40], kind, ", ".join(texts[:5])))
    listing = table([("Place", "Word", "Kind", "Suggestions"), *rows], "<<<<") if rows else "No misspelt words."
    return Report(problems, listing)
