import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the children are forked")
def test_a_kill_a_full_disk_and_a_read_only_folder_leave_every_kind_of_file_whole():
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.safety", "2"], capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("2 of 2") == done.stdout.count("full disk: True; read-only: True") > 10
