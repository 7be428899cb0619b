"""What an installed program runs first. It undoes what PyInstaller changes, and then starts as the wheel does."""

import os
import sys
from pathlib import Path


def restore_environment() -> None:
    """Keep our libraries from the programs that we start, such as a browser or a file manager."""
    for name in "QT_PLUGIN_PATH", "QML2_IMPORT_PATH":  # our Qt finds its plugins by a built-in qt.conf
        os.environ.pop(name, None)
    if sys.platform == "linux":
        # The loader has read this already, so the change touches only new processes.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so a second process of ours sets the path for itself


def provide_streams() -> None:
    """A Windows program without a console has no standard streams, though libraries write to them."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def share_kernels() -> None:
    """numba marks a frozen program's kernels with its executable. Windows has two, which would undo each other's."""
    if sys.platform == "win32":
        sys.executable = str(Path(sys.executable).with_name("NLP Studio.exe"))


def provide_fonts() -> None:
    """Use our fonts on a Linux system that has none. Only there does the installer put this file in place."""
    settings = Path(sys.executable).with_name("_internal") / "fonts.conf"
    if settings.exists():
        os.environ.setdefault("FONTCONFIG_FILE", str(settings))


if __name__ == "__main__":
    restore_environment()
    provide_streams()
    share_kernels()
    provide_fonts()

    from nlpstudio.__main__ import main

    sys.exit(main())
