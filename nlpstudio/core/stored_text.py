"""What the data folder holds of the user's texts, and how it is forgotten."""

from collections.abc import Iterable
from contextlib import suppress

from nlpstudio.core.errors import FileError, os_reason
from nlpstudio.core.files import data_folder, make_private
from nlpstudio.core.part_files import PART_FILES, remove_abandoned

LOG = "nlpstudio.log"
_TEXT_FILES = (
    "last-state/*.json",
    "last-state/*.json.gz",
    "last-state/parts/*",
    f"last-state/{PART_FILES}",
    "recent.json",
    "homework/*",
    "lesson-draft.toml",
    LOG,
    f"{LOG}.*",
)
STORED_TEXT = "the last state, all earlier work, unfinished homework and lessons, the list of recent files and the log"
OWN_WORK = {
    "annotations.json": "the labels that you gave or imported",
    "dictionary.txt": "My words, in Spelling",
}
"""These files hold no passage of any text, so they are deleted only on request."""


def tidy_data_folder() -> None:
    """At each start: close the folder to other accounts, and remove what a killed save has left in it."""
    make_private(data_folder())
    remove_abandoned(data_folder())
    for name in ("cache", "lessons", "nltk_data/corpora", "nltk_data/models"):
        remove_abandoned(data_folder() / name)


def forget(own_work: Iterable[str] = ()) -> None:
    """Delete all stored text, and these files of `OWN_WORK`. One that cannot be deleted does not save the others."""
    failure = None
    patterns = [*_TEXT_FILES, *own_work]
    for path in [path for pattern in patterns for path in data_folder().glob(pattern)]:
        try:
            with suppress(FileNotFoundError):
                if path.name == LOG:  # an open window goes on writing to it
                    path.write_bytes(b"")
                else:
                    path.unlink()
        except OSError as error:
            failure = FileError(str(path), f"could not be deleted ({os_reason(error)})")
    if failure:
        raise failure
