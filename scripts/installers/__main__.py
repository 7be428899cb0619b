"""Build the wheel, install it in an environment of its own, and make this system's installer from that.

This file needs only the standard library.
"""

import argparse
import os
import shutil
import subprocess
import sys
import venv
import zlib
from pathlib import Path

from scripts.installers import HERE, ROOT, WORK

ENVIRONMENT = WORK / "environment"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PINS = ROOT / "scripts" / "pins" / "run.txt", HERE / "tools.txt"


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.installers", description="Write an installer to dist/.")
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    arguments = parser.parse_args()
    if sys.platform not in ("linux", "win32"):
        parser.error("there are installers only for Windows and Linux")
    os.environ.pop("PYTHONPATH", None)  # nothing but the wheel and the pins may get in
    try:
        _set_up_environment()
        _install_wheel()
        command = [str(PYTHON), "-m", "scripts.installers.build", *["--quick"] * arguments.quick]
        subprocess.run(command, cwd=ROOT, check=True)
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed at: {' '.join(map(str, error.cmd))}")


def _set_up_environment() -> None:
    """Make it anew whenever the pins or Python change, so that a package that was dropped does not stay."""
    stamp = ENVIRONMENT / "pins.stamp"
    state = f"{sys.version} {zlib.crc32(b''.join(path.read_bytes() for path in PINS))}"
    if stamp.exists() and stamp.read_text("utf-8") == state:
        return
    venv.create(ENVIRONMENT, clear=True, with_pip=True)
    _pip("install", "--no-compile", "--only-binary=:all:", *(f"--requirement={path}" for path in PINS))
    stamp.write_text(state, "utf-8")


def _install_wheel() -> None:
    folder = WORK / "wheel"
    shutil.rmtree(folder, ignore_errors=True)
    _pip("wheel", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    _pip("install", "--no-compile", "--force-reinstall", wheel)


def _pip(action: str, *arguments: str | Path) -> None:
    subprocess.run([PYTHON, "-m", "pip", action, "--quiet", "--no-deps", *arguments], cwd=WORK, check=True)


if __name__ == "__main__":
    main()
