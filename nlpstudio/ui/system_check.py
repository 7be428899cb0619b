"""Whether Qt can start on this Linux system. It needs only the standard library: the launcher uses it too."""

import ctypes
import os
import shutil
import sys

# What PySide6's libraries link against but its wheel leaves to the system, with the Debian package of each.
_ALWAYS = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def uses_x11() -> bool:
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return (os.environ.get("QT_QPA_PLATFORM") or default).startswith("xcb")


def missing_libraries(*, x11: bool) -> dict[str, str]:
    """The libraries that cannot be loaded, each with its Debian package."""
    missing = {}
    for library, package in (_ALWAYS | _FOR_X11 if x11 else _ALWAYS).items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    return missing


def install_advice(missing: dict[str, str]) -> str:
    """What is missing and, on Debian and Ubuntu, the command that installs it."""
    problem = f"This system lacks {', '.join(missing)}."
    if not shutil.which("apt-get"):
        return f"{problem} Install that with your package manager, then try again."
    command = f"sudo apt-get update && sudo apt-get install -y {' '.join(missing.values())}"
    return f"{problem} Run this, then try again:\n\n    {command}\n"


def why_no_window() -> str | None:
    if missing := missing_libraries(x11=uses_x11()):
        return install_advice(missing)
    if sys.platform == "linux" and uses_x11() and not os.environ.get("DISPLAY"):
        return "There is no display to open the window on. See nlpstudio --help for commands that need none."
    return None
