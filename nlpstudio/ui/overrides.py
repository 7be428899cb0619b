"""Keeping an exception in an event handler from ending the process.

On Python 3.11, an exception raised from C, such as an IndexError, has no object until something catches it.
PySide 6.12 reads that missing object when a method that overrides Qt's fails, and crashes.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides(base: type[QObject] = QObject) -> None:
    """Guard every class of the studio's that has been imported so far."""
    for kind in base.__subclasses__() if sys.version_info < (3, 12) else ():
        if kind.__module__.startswith("nlpstudio."):
            qt_class = next(each for each in kind.__mro__ if each.__module__.startswith("PySide6"))
            for name, method in list(vars(kind).items()):
                is_override = isinstance(method, FunctionType) and name[0] != "_" and hasattr(qt_class, name)
                if is_override and not hasattr(method, "__wrapped__"):
                    setattr(kind, name, _catching(method))
        guard_overrides(kind)


def _catching(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def caught_and_raised(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception:
            raise

    return caught_and_raised
