"""Making the installer for this system, Windows or Linux. docs/install.md says how to use it."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "installers"
"""The environment, the wheel and PyInstaller's files."""
