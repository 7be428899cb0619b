"""What the Spelling tab computes on a worker."""

from dataclasses import dataclass
from functools import cache
from threading import Lock

from nlpstudio.core.alignment.table import Edit
from nlpstudio.core.arrays import Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource, saving, user_file
from nlpstudio.core.progress import Progress
from nlpstudio.core.spelling.checker import find_non_words
from nlpstudio.core.spelling.lexicon import english
from nlpstudio.core.spelling.personal import personal_words
from nlpstudio.core.spelling.suggester import Suggester, Suggestion
from nlpstudio.core.text.tokenizer import to_utf8
from nlpstudio.ui.spelling.positions import to_qt_positions

_DRAFT = "spelling-draft.txt"
_saving_draft = Lock()


@dataclass(frozen=True, eq=False)
class Checked:
    non_words: tuple[str, ...]
    starts: Ints  # as Qt counts
    ends: Ints
    words: int
    dictionary_size: int
    personal_size: int
    complaint: str  # why the personal dictionary could not be read


@dataclass(frozen=True, eq=False)
class Corrections:
    word: str
    suggestions: list[Suggestion]
    slips: list[list[Edit]]  # by suggestion


def check(text: str, dialect: str, ignored: tuple[str, ...], progress: Progress) -> Checked:
    progress(0, "Checking spelling")
    try:
        personal, complaint = personal_words(), ""
    except StudioError as error:
        personal, complaint = [], str(error)
    lexicon = english(dialect)
    found = find_non_words(text, lexicon, progress, [*personal, *ignored])
    starts, ends = (to_qt_positions(text, offsets) for offsets in (found.starts, found.ends))
    return Checked(found.words, starts, ends, found.checked, len(lexicon.words), len(personal), complaint)


def correct(word: str, dialect: str, progress: Progress) -> Corrections:
    progress(0, "Finding suggestions")
    suggestions = _suggester(dialect).suggest(word)
    return Corrections(word, suggestions, [suggestion.slips() for suggestion in suggestions])


def load_draft() -> str:
    """The text as it was left, or the example."""
    try:
        return user_file(_DRAFT).read_bytes().decode(errors="replace")
    except OSError:
        return example_text()


def example_text() -> str:
    return resource("spelling/example.txt").read_text(encoding="utf-8")


def save_draft(text: str, progress: Progress) -> None:
    with _saving_draft:
        progress(0, "Saving the text")  # a superseded save stops here, so it cannot overwrite a newer one
        with saving(user_file(_DRAFT), make_folder=True) as stream:
            stream.write(to_utf8(text))


@cache
def _suggester(dialect: str) -> Suggester:
    return Suggester(english(dialect))
