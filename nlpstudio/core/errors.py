"""Failures that the user can act on, as opposed to bugs."""


class StudioError(Exception):
    """Bad input or settings. The message gives the cause and, where there is one, the remedy."""


class FileError(StudioError):
    """A file could not be read or written."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"{name}: {reason}")
        self.name = name
        self.reason = reason


def os_reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
