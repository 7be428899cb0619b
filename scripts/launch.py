"""Set up `.venv` from the pinned versions, then hand over to the studio or its tests.

usage: launch.py run [ARGUMENTS] | test [--lowest] [PYTEST ARGUMENTS] | setup dev|bench

`--lowest` tests with the oldest versions that pyproject.toml allows, in an environment of their own.
It needs only the standard library, and keeps its messages off standard output.
"""

import os
import shutil
import subprocess
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"  # within an environment
WORKERS = min((os.cpu_count() or 1) + 1, 5)  # one more than the cores, since tests of the window often wait for a timer
# On Windows the tests open real windows, which would take the focus from each other.
ON_EVERY_CORE = () if os.name == "nt" else (f"--numprocesses={WORKERS}", "--dist=loadfile")
NO_WHEEL = "If a package has no version for this Python, delete .venv and run this script with Python 3.13."

sys.path.insert(0, str(ROOT))
from nlpstudio.cli.main import COMMANDS  # noqa: E402
from nlpstudio.ui.system_check import install_advice, missing_libraries, uses_x11  # noqa: E402


def main(action: str, *arguments: str) -> None:
    if action == "run":
        if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help", "--version"):
            provide(missing_libraries(x11=uses_x11()))
        hand_over(set_up("run"), "nlpstudio", arguments)
    elif action == "test":
        provide(missing_libraries(x11=False))
        python = set_up("lowest" if "--lowest" in arguments else "dev")
        os.chdir(ROOT)
        hand_over(python, "pytest", tuple(each for each in arguments if each != "--lowest") or ON_EVERY_CORE)
    else:
        set_up(*arguments)


def provide(missing: dict[str, str]) -> None:
    """Install these system packages if we may; else say how to."""
    if not missing:
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        fail(install_advice(missing))
    say(f"Installing {' '.join(missing.values())}")
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    subprocess.run(["apt-get", "update", "-qq"], stdout=sys.stderr, check=False)  # one dead source is no matter
    call("apt-get", "install", "-qq", "-y", "--no-install-recommends", *missing.values())


def set_up(group: str) -> str:
    """The Python that has a group of pinned packages. They are installed once for these pins at this place."""
    environment = ENVIRONMENT / group if group == "lowest" else ENVIRONMENT
    python = environment / PYTHON
    pins = ROOT / "scripts" / "pins" / f"{group}.txt"
    stamp = environment / f"{group}.stamp"
    state = str(zlib.crc32(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)))
    if not (python.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == state):
        say(f"Setting up {environment}. This happens once and takes a minute or two.")
        create(environment)
        install(str(python), pins)
        stamp.write_text(state, encoding="ascii")
    return str(python)


def create(environment: Path) -> None:
    """Make a virtual environment, unless one that works is there."""
    python = environment / PYTHON
    if not python.exists() or subprocess.run([python, "-m", "pip", "-V"], capture_output=True, check=False).returncode:
        if sys.platform == "linux" and not find_spec("ensurepip"):  # Debian packages it separately
            provide({"Python's venv module": f"python3.{sys.version_info.minor}-venv"})
        call(getattr(sys, "_base_executable", sys.executable), "-m", "venv", "--clear", str(environment))


def install(python: str, pins: Path) -> None:
    """Install the pins and the checkout. Under a pin with `<=`, pip takes the newest wheel that fits this machine."""
    pip = python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"
    call(*pip, "--upgrade", "--only-binary=:all:", "--requirement", str(pins), advice=NO_WHEEL)
    call(*pip, "--no-build-isolation", "--editable", str(ROOT))


def hand_over(python: str, module: str, arguments: tuple[str, ...]) -> NoReturn:
    command = [python, "-P", "-m", module, *arguments]  # -P: the user's folder must not shadow modules
    if os.name == "nt":  # exec there returns to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def call(*command: str, advice: str = "") -> None:
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
        fail(f"Setting up failed at: {' '.join(command)}\n{advice}".strip())


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(2)


if __name__ == "__main__":
    main(*sys.argv[1:])
