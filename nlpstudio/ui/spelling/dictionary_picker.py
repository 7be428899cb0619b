"""Choosing the dictionary: from a list, from a file, or by the language of the text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from nlpstudio.core.progress import Progress
from nlpstudio.core.spelling.checker import NON_WORD
from nlpstudio.core.spelling.dictionaries import DictionaryFiles
from nlpstudio.core.spelling.installed import installed_dictionaries
from nlpstudio.core.spelling.markup.prose import STAND_IN
from nlpstudio.core.text.languages import ENGLISH, NAMES, detect_language
from nlpstudio.core.wording import quoted
from nlpstudio.model.spelling.checking import Checked
from nlpstudio.model.spelling.choosing import (
    Unopened,
    dictionary_title,
    for_language,
    language_of,
    on_offer,
    opened,
    using,
)
from nlpstudio.model.spelling.correctors import LoadedDictionary
from nlpstudio.model.spelling.settings import DIALECTS, LOADED, Settings
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page

Found = TypeVar("Found")
_UNOPENED = "unopened "  # and a name: the key of a dictionary that must be read before it can be used
_FEWEST_WORDS = 6
_FOREIGN_SHARE = 0.2  # of non-words, above which the text may be in another language


class DictionaryPicker(Picker):
    """It lists the dialects of English, the dictionaries that were loaded, and those of the machine."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__("Dictionary", {}, "")
        self._page = page
        self._form = page.form
        self._loader = page.new_task()
        self._installed = installed_dictionaries()
        self._titles: dict[str, str] = {}
        self._may_follow = False  # whether the text is new, and nothing has been chosen for it
        self._form.follow(self._show_settings)
        self.currentIndexChanged.connect(self._choose)

    def load(self) -> None:
        """Ask for a file."""
        ask_to_open(self, "Load a Hunspell dictionary or word list", self._load)

    def expect_new_text(self) -> None:
        """Its language may pick a dictionary, once. A choice of the user's always stands."""
        self._may_follow = True

    def follow_language(self, checked: Checked) -> None:
        """If the dictionary fits a new text badly, look for a better one."""
        found = checked.findings
        if not self._may_follow or found.checked < _FEWEST_WORDS or self._loader.busy:
            return
        text = checked.prose.text
        has_other_script = not all(
            map(checked.suggester.lexicon.judges, filter(str.isalpha, set(text[:2000]) - {STAND_IN}))
        )
        if has_other_script or (found.kinds == NON_WORD).sum() > _FOREIGN_SHARE * found.checked:
            self._start(lambda _: detect_language(text.replace(STAND_IN, "")), self._use_language)

    def _start(self, job: Callable[[Progress], Found], use: Callable[[Found], object]) -> None:
        """Each way of finding a dictionary supersedes the others."""
        self._loader.start(job, use)

    def _offers(self) -> dict[str, Unopened]:
        return on_offer(self._form.settings, self._installed)

    def _show_settings(self) -> None:
        settings = self._form.settings
        others = {_UNOPENED + name: dictionary_title(name) for name in self._offers()}
        if settings.loaded_dictionary:
            others[LOADED] = dictionary_title(settings.loaded_dictionary.files.name)
        titles = DIALECTS | dict(sorted(others.items(), key=lambda entry: entry[1].lower()))
        if titles != self._titles or self.currentData() != settings.dictionary:
            self._titles = titles
            self.offer(titles, settings.dictionary)

    def _choose(self) -> None:
        key = self.currentData()
        self._may_follow = False
        self._loader.drop()
        if key.startswith(_UNOPENED):
            self._start(partial(opened, self._offers()[key.removeprefix(_UNOPENED)]), self._use)
            self._show_settings()  # the dictionary in use stays on show until this one is ready
        else:
            self._form.edit(dictionary=key)

    def _load(self, paths: list[Path]) -> None:
        def read(progress: Progress) -> LoadedDictionary:
            return opened(DictionaryFiles.read(paths[0]), progress)

        self._may_follow = False
        self._start(read, self._use)

    def _use(self, loaded: LoadedDictionary, note: str = "") -> None:
        changes = using(loaded, self._form.settings, self._installed)
        self._form.edit(f"loading the dictionary {quoted(loaded.files.name)}", **changes)
        if note:
            self._page.banner.show_message(note, "note")
        else:
            self._page.banner.hide()

    def _use_language(self, language: str) -> None:
        settings = self._form.settings
        loaded = settings.loaded_dictionary
        loaded_language = (language_of(loaded.files.name) or loaded.lexicon.language) if loaded else ""
        in_use = loaded_language if settings.dictionary == LOADED else ENGLISH
        if in_use in (language, ""):  # a word list may be of any language
            return
        self._may_follow = False
        # What was said about the file that has just been opened must stay.
        seems = f"{self._page.banner.message} This text seems to be in {NAMES[language]}".lstrip()
        note = f"{seems}, so it is checked with a dictionary of that language."
        if language in (ENGLISH, loaded_language):
            self._form.edit(dictionary="any" if language == ENGLISH else LOADED)
            self._page.banner.show_message(note, "note")
        elif offer := for_language(language, self._offers()):
            self._start(partial(opened, offer), partial(self._use, note=note))
        else:
            message = f"{seems}, and no dictionary of that language was found on this computer."
            self._page.banner.show_message(message, "note", ("Open a dictionary…", self.load))
