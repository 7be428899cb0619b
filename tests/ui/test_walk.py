import re
import subprocess
import sys


def test_a_short_random_walk_finds_nothing_wrong():
    command = [sys.executable, "-m", "benchmarks.walk", "--seed", "1", "--actions", "200", "--compare-every", "25"]
    done = subprocess.run([*command, "--patient"], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Comparisons +(\d+)", done.stdout)[1]) >= 4
