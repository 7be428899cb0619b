"""Commands in a process of their own, with the streams that Windows gives them."""

import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "nlpstudio"]
WITHOUT_STREAMS = """
import sys
sys.stdout = sys.stderr = None  # as under pythonw.exe
from nlpstudio.__main__ import main
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("code_page", "words", "stream"),
    [
        ("cp1252", ["align", "Ж李", "Ж"], "stdout"),
        ("cp437", ["spell", "Ж李.txt"], "stderr"),
        ("cp1252", ["--Ж李"], "stderr"),
    ],
)
def test_a_pipe_gets_utf8_whatever_the_code_page(code_page, words, stream):
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    done = subprocess.run([*COMMAND, *words], env=environment, capture_output=True, check=False)
    assert set(getattr(done, stream).decode("utf-8")) >= {"Ж", "李"}


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen([*COMMAND, "align", "a", "b"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(("words", "status"), [(["align", "a", "b"], 0), (["spell", "gone.txt"], 2)])
def test_a_command_needs_no_streams(words, status):
    assert subprocess.run([sys.executable, "-c", WITHOUT_STREAMS, *words], check=False).returncode == status
