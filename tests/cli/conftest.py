import json

import pytest

from nlpstudio.cli.main import parse_arguments, run_command


@pytest.fixture
def run(capsys):
    """Returns the exit status, standard output and standard error."""

    def run(*words):
        try:
            status = run_command(parse_arguments([str(word) for word in words]))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def answer(run):
    def answer(*words):
        status, output, _ = run(*words, "--json")
        assert status == 0
        return json.loads(output)

    return answer
