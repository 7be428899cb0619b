"""From a damaged file to the last line of a command's answer."""

import json
import random

import pytest

from tests.damage import damaged
from tests.sample_files import SAMPLES

STARS = "text,label\ngood fun,5\nso dull,1\nfine,4\nnot good,2\nokay,3\n"
GRAMMAR = "S -> NP V [0.5] | S S [0.5]\nNP -> 'we' [0.9] | [0.1]\nV -> 'left' [1.0]\n"
COMMANDS = {
    "corpus {}": ("a.csv", SAMPLES["a.csv"]),
    "lm {} --test {} --order 3": ("a.txt", SAMPLES["a.txt"]),
    "spell {}": ("a.txt", SAMPLES["a.txt"]),
    "sentiment {} --test {}": ("a.csv", STARS),
    "tag {} --test {}": ("a.conllu", SAMPLES["a.conllu"]),
    "parse {} left": ("a.cfg", GRAMMAR),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_answers_or_explains_in_one_line(command, run, write):
    (name, text), rng, answered = COMMANDS[command], random.Random(1), 0
    for _ in range(30):
        path = write(name, damaged(text.encode(), rng))
        status, output, errors = run(*(word.format(path) for word in command.split()), "--json")
        if status:
            assert (status, output, errors.count("\n")) == (2, "", 1)
        else:
            answered += 1
            json.loads(output, parse_constant=pytest.fail)
    assert answered
