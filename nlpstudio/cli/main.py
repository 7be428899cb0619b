"""Choosing and running a command. Only the chosen one is imported, so that the window opens at once."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from nlpstudio.cli.streams import print_output, use_utf8
from nlpstudio.core.errors import StudioError
from nlpstudio.core.notes import collecting_notes
from nlpstudio.core.version import __version__

COMMANDS = {
    "corpus": "count the words of a corpus and fit Zipf's law",
    "search": "find a phrase or a pattern of tags and lemmas in a corpus",
    "lm": "train an n-gram model and measure its perplexity",
    "spell": "list the misspelt words of files, with suggestions",
    "align": "find the edit distance and alignment of two strings",
    "embed": "train word vectors",
    "sentiment": "train sentiment classifiers and measure their accuracy",
    "tag": "train a part-of-speech tagger and measure its accuracy",
    "parse": "parse a sentence with a grammar",
    "exercises": "write homework sheets with worked keys, or a Moodle question bank",
    "mark": "mark the homework that students have handed in",
    "forget": "delete all the text that the studio has stored",
}
"""Each is a module of this package with `add_arguments(parser)` and `run(arguments) -> Report`."""

BAD_INPUT = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    """The result's `command` is None when the window is wanted."""
    use_utf8()  # the parser is the first to print
    if words and (name := words[0]) in COMMANDS:
        parser = _Parser(f"nlpstudio {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.")
        import_module(f"nlpstudio.cli.{name}").add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
        parse = parser.parse_args if "--" in words else parser.parse_intermixed_args  # the latter mislays "--"
        return parse(words[1:], argparse.Namespace(command=name))
    parser = _Parser(
        "nlpstudio",
        usage="nlpstudio [FILE ...]\n       nlpstudio COMMAND [--help] ...",
        description="Open the NLP Studio window, or run a command that needs no display.",
        epilog="commands:\n" + "\n".join(f"  {name:11}{purpose}" for name, purpose in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a workspace, or files and folders for the corpus"
    )
    parser.add_argument("--version", action="version", version=f"NLP Studio {__version__}")
    return parser.parse_args(words, argparse.Namespace(command=None))


def run_command(arguments: argparse.Namespace) -> int:
    try:
        with collecting_notes() as notes:
            report = import_module(f"nlpstudio.cli.{arguments.command}").run(arguments)
        for note in notes:
            print(note, file=sys.stderr)
        print_output(report.as_json() if arguments.json else report.text)
    except (StudioError, MemoryError) as error:
        message = str(error) if isinstance(error, StudioError) else "There is not enough memory. Try less text."
        print(f"nlpstudio {arguments.command}: {' '.join(message.splitlines())}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    return int(report.status)
