"""The window beside another process, and in a process that has no console."""

import os
import subprocess
import sys

from nlpstudio.core.workspaces.last_state import LastState

HOLD_THE_LOCK = """
import sys
from PySide6.QtCore import QLockFile
lock = QLockFile(sys.argv[1])
print(lock.lock(), flush=True)
sys.stdin.read()
"""
WINDOW_WITHOUT_STREAMS = """
import logging, sys
sys.stdout = sys.stderr = None  # as under pythonw.exe
from PySide6.QtCore import QTimer
from benchmarks.driving import perform
from nlpstudio.cli.main import parse_arguments
from nlpstudio.ui import app
application, window = app.start(parse_arguments(sys.argv[1:]).files)
perform(window)
logging.error("Ж李")
QTimer.singleShot(0, window.close)
sys.exit(app.run(application, window))
"""


def test_storing_waits_for_another_window_and_goes_on_when_that_is_killed(user, corpus_page, home, qtbot):
    def stored_level():
        return LastState(home / "last-state").read()["tabs"]["corpus"]["Zipf"]["level"]

    autosave = user.window.keeper.autosave
    command = [sys.executable, "-c", HOLD_THE_LOCK, home / "last-state" / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"True"
        corpus_page.restore({"Zipf": {"level": "bigrams"}})
        assert not autosave.store_before_exit()
        assert stored_level() == "words"
        other.kill()
    user.wait()
    qtbot.waitUntil(lambda: stored_level() == "bigrams")


def test_the_window_needs_no_streams_nor_ascii_paths(write, tmp_path):
    home = tmp_path / "Žofia Ли 李"
    command = [sys.executable, "-c", WINDOW_WITHOUT_STREAMS, write("Ж李/é.txt", "Some words.")]
    subprocess.run(command, env=os.environ | {"NLPSTUDIO_HOME": str(home)}, check=True)
    [line] = (home / "nlpstudio.log").read_text(encoding="utf-8").splitlines()
    assert line.endswith("Ж李")
    assert LastState(home / "last-state").exists()
