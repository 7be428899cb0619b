"""The manual's commands and example files. Its Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest

from nlpstudio.cli.main import COMMANDS
from nlpstudio.core.syntax.tagging.written import read_model

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))}
MANUAL = "\n".join(PAGES.values())


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_the_options_that_the_manual_gives_it(run, command):
    uses = re.findall(rf"(?:nlpstudio |`){command} ([^`\n]*)", MANUAL)
    options = set(re.findall(r"--[\w-]+", run(command, "--help")[1]))
    assert uses and set(re.findall(r"--[\w-]+", " ".join(uses))) <= options


def test_the_commands_that_need_no_file_run(run):
    lines = re.findall(r"^(?:\$ )?nlpstudio (align .*)", MANUAL, re.MULTILINE)
    assert lines and [line for line in lines if run(*shlex.split(line))[0]] == []


def test_the_example_model_and_grammar_work(answer, write):
    blocks = re.findall(r"(?:^    .*\n)+", PAGES[ROOT / "docs" / "syntax.md"], re.MULTILINE)
    model, grammar = (block for block in blocks if "->" in block)
    assert set(read_model(model, 2).tags.words) == {"N", "V"}
    assert answer("parse", write("example.cfg", grammar), "people sell the fish to people")["parses"] == 1
