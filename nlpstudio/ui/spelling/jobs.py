"""What the editor computes on a worker."""

from dataclasses import dataclass, field
from threading import Lock

from nlpstudio.core.alignment.table import Edit
from nlpstudio.core.arrays import Ints
from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource, user_file
from nlpstudio.core.lm.plans import Offer, PlannedModel
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.spelling.channel import Channel, english_channel
from nlpstudio.core.spelling.checker import Findings, find_problems
from nlpstudio.core.spelling.context import ContextModel, Neighbours
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.lexicon import Lexicon, english
from nlpstudio.core.spelling.neighbours import neighbours
from nlpstudio.core.spelling.personal import personal_words
from nlpstudio.core.spelling.revision import recheck
from nlpstudio.core.spelling.suggester import Suggester, Suggestion
from nlpstudio.ui.positions import to_qt_positions

_loading = Lock()  # so that two jobs do not both read the built-in tables


@dataclass(frozen=True)
class Settings:
    words: str | Lexicon  # a dialect, or the user's dictionary
    corrector: str
    model: Offer | None  # None: general English
    channel: Channel | None  # None: the built-in one
    hints: bool
    _made: dict[tuple[str, ...], Suggester] = field(default_factory=dict, compare=False)

    def suggester(self, personal: tuple[str, ...] | None = None, progress: Progress = silent) -> Suggester:
        """With these personal words, or else with those that it had last."""
        with _loading:
            personal = next(iter(self._made), ()) if personal is None else personal
            if personal not in self._made:
                lexicon = english(self.words) if isinstance(self.words, str) else self.words
                model = self.model.model(progress) if isinstance(self.model, PlannedModel) else self.model
                model = model or (general_english() if lexicon.is_english else None)
                context, channel = ContextModel(model) if model else None, self.channel or english_channel()
                self._made.clear()
                self._made[personal] = Suggester(lexicon, channel, context, self.corrector, personal)
            return self._made[personal]


@dataclass(frozen=True, eq=False)
class Checked:
    text: str
    suggester: Suggester
    findings: Findings
    starts: Ints  # as Qt counts
    ends: Ints
    complaint: str  # why the personal dictionary could not be read


@dataclass(frozen=True, eq=False)
class Corrections:
    word: str
    around: Neighbours  # as the context model read them: misspelt ones corrected
    suggester: Suggester
    suggestions: list[Suggestion]
    slips: list[list[Edit]]  # by suggestion


def check(text: str, settings: Settings, last: Checked | None, progress: Progress) -> Checked:
    progress(0, "Checking spelling")
    try:
        personal, complaint = personal_words(), ""
    except StudioError as error:
        personal, complaint = [], str(error)
    suggester = settings.suggester(tuple(personal), progress)
    if last and last.suggester is suggester:
        found = recheck(last.text, last.findings, text, suggester, progress, hints=settings.hints)
    else:
        found = find_problems(text, suggester, progress, hints=settings.hints)
    starts, ends = (to_qt_positions(text, offsets) for offsets in (found.starts, found.ends))
    return Checked(text, suggester, found, starts, ends, complaint)


def correct(before: str, word: str, after: str, settings: Settings, progress: Progress) -> Corrections:
    progress(0, "Finding suggestions")
    suggester = settings.suggester(progress=progress)
    around = neighbours(before + word + after, len(before), len(before + word))
    suggestions = suggester.suggest(word, around) if suggester.lexicon.judges(word.replace(" ", "")) else []
    read = suggester.as_read(around) if suggester.uses_context else around
    return Corrections(word, read, suggester, suggestions, [suggester.slips(word, each) for each in suggestions])


def first_text() -> str:
    """The example, unless there is a draft from a release that kept the text in a file of its own."""
    try:
        return user_file("spelling-draft.txt").read_bytes().decode(errors="replace")
    except OSError:
        return example_text()


def example_text() -> str:
    return resource("spelling/example.txt").read_text(encoding="utf-8")
