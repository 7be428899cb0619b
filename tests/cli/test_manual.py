"""The manual's commands and example files. Its Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest

import nlpstudio as nlp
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


def test_the_numbers_in_the_first_ten_minutes_are_those_of_the_sample():
    page = " ".join(PAGES[ROOT / "docs" / "start.md"].split())
    sample = nlp.corpus()
    tiles = sample.overview().figures
    assert f"it has {tiles['tokens']} *tokens*, or running words, but only {tiles['types']} *types*" in page
    assert f"occurs {len(sample.search('freedom'))} times" in page
    assert "55 of those were followed by *be*" in page and "*we must* 1,120 times" in page
    add_one = nlp.language_model(sample, method="add-one", held_out=10, test_share=10)
    assert add_one.prob("be", "we must") == pytest.approx((55 + 1) / (1120 + 29602))
    assert f"It is {add_one.perplexity():,.1f} with add-one" in page
    assert f"falls to {nlp.language_model(sample, held_out=10, test_share=10).perplexity():.2f}" in page
