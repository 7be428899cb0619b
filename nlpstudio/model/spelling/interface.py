"""Spelling correction from Python."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import silent
from nlpstudio.core.spelling.dictionaries import DictionaryFiles
from nlpstudio.core.spelling.documents import document_text, is_document
from nlpstudio.core.spelling.installed import installed_dictionary
from nlpstudio.core.spelling.markup import markup_of
from nlpstudio.core.spelling.suggester import CORRECTORS
from nlpstudio.core.text.readers import read_utf8
from nlpstudio.core.wording import quoted
from nlpstudio.core.working import Explanation
from nlpstudio.model.shared import NoCorpus
from nlpstudio.model.spelling.candidates import Candidates, suggestions_for
from nlpstudio.model.spelling.channel import Rules, retrain_from
from nlpstudio.model.spelling.checking import Earlier, Problem, check_text, list_problems
from nlpstudio.model.spelling.correctors import Corrector, LoadedDictionary
from nlpstudio.model.spelling.error_files import ErrorFile
from nlpstudio.model.spelling.refining import rescorer_of
from nlpstudio.model.spelling.settings import DIALECTS, name_or_plan
from nlpstudio.model.studio import shared_by
from nlpstudio.model.topic import Topic, with_keywords

if TYPE_CHECKING:
    from nlpstudio.model.spelling.evaluation import Scores


class Spelling(Topic):
    """A spelling corrector. `nlpstudio.spelling` makes one."""

    path = ("spelling",)
    function = "spelling"

    def __repr__(self) -> str:
        dictionary = self.settings.chosen_dictionary
        name = DIALECTS[dictionary] if isinstance(dictionary, str) else dictionary.files.name
        return f"<Spelling: {CORRECTORS[self.settings.corrector]}; {name}>"

    def check(self, text: str) -> list[Problem]:
        """The problems of a text, each with its line, column, word, kind and suggestions."""
        if not isinstance(text, str):
            raise StudioError("The text to check must be a string.")
        corrector = self._corrector()
        model = self.settings.chosen_transformer(shared_by(self.studio))
        checked = check_text(text, corrector, self.settings.scope, Earlier(), silent)
        return list_problems(checked, self.settings.ignored, rescorer_of(corrector, model, silent) if model else None)

    def check_file(self, path: str | Path, encoding: str | None = None, markup: str | None = None) -> list[Problem]:
        """The problems of a file, whose name tells its `markup`. Those of a DOCX, ODT or PDF are placed in its text."""
        path = Path(path)
        text = document_text(path) if is_document(path) else read_utf8(path, str(path), encoding=encoding).decode()
        return Spelling(with_keywords(self.studio, self.path, {"markup": markup or markup_of(path)})).check(text)

    def suggest(self, word: str, before: str = "", after: str = "") -> list[str]:
        """The likeliest words, the best first, given the words around it. A word that is right may be among them."""
        if not isinstance(word, str):
            raise StudioError("The word must be a string.")
        model = self.settings.chosen_transformer(shared_by(self.studio))
        found = suggestions_for(f"{before} ", word, f" {after}", self._corrector(), model, silent)
        return [each.text for each in found]

    def explain(self, word: str, before: str = "", after: str = "", candidate: str | None = None) -> Explanation:
        """The working behind the best suggestion, or behind another `candidate`."""
        found = self._candidates(word, before, after)
        if candidate is None:
            return found.explain()
        texts = [each.text for each in found.suggestions]
        if candidate not in texts:
            offered = ", ".join(texts) or "none"
            raise StudioError(f"{quoted(candidate)} is no candidate for {quoted(word)}. There are: {offered}.")
        return found.explain(texts.index(candidate))

    def retrained(self, path: str | Path) -> "Spelling":
        """A corrector like this one, whose channel has learned from a file of errors."""
        channel, _ = retrain_from(ErrorFile.read(Path(path)), self.settings.chosen_dictionary, silent)
        return Spelling(with_keywords(self.studio, self.path, {"channel": channel}))

    def write(self, **settings: Any) -> Candidates:
        """The table of candidates for a `word` between the texts `before` and `after`, or for the first problem."""
        result: Candidates = self.show("write", **settings)
        return result

    def rules(self, **settings: Any) -> Rules:
        """The channel's rules for a `place` in the word."""
        result: Rules = self.show("rules", **settings)
        return result

    def evaluate(self, **settings: Any) -> "Scores":
        """The correctors and language models, scored on `typos` put into the corpus or on a `file` of errors."""
        if isinstance(settings.get("file"), str | Path):
            settings["file"] = ErrorFile.read(Path(settings["file"]))
        result: Scores = self.show("evaluate", **settings)
        return result

    def _candidates(self, word: str, before: str, after: str) -> Candidates:
        return self.write(word=word, before=f"{before} ", after=f" {after}")

    def _corrector(self) -> Corrector:
        try:
            corrector: Corrector = self.settings.chosen_corrector(shared_by(self.studio))
        except NoCorpus:
            corrector = self.settings.chosen_corrector(self.shared)
        return corrector


def spelling(corpus: Topic | None = None, *, language_model: Topic | None = None, **settings: Any) -> Spelling:
    """A corrector with any of the Spelling tab's settings.

    `loaded_dictionary` may be the path of a Hunspell dictionary or a word list, or the name of a dictionary on this
    machine, such as de_DE. `context_model` may be "transformer", or what `nlpstudio.language_model` returned. A
    `language_model` is only scored by `evaluate`, beside the standard ones.
    """
    if isinstance(settings.get("loaded_dictionary"), str | Path):
        files = DictionaryFiles.read(_dictionary_path(Path(settings["loaded_dictionary"])))
        settings["loaded_dictionary"] = LoadedDictionary(files, files.lexicon())
    if isinstance(settings.get("context_model"), Topic):
        language_model = settings["context_model"]
        settings["context_model"] = _offered_by(settings["context_model"])
    studio = dict(language_model.studio) if language_model else {}
    if corpus:
        studio["corpus"] = corpus.studio["corpus"]
    speller = Spelling(with_keywords(studio, Spelling.path, settings))
    speller.settings.require_transformer(shared_by({}))
    return speller


def _dictionary_path(given: Path) -> Path:
    """What is no file may be the name or the language of a dictionary on this machine."""
    installed = None if given.exists() else installed_dictionary(str(given))
    return installed.path if installed else given


def _offered_by(model: Topic) -> object:
    offers = model.shared.language_models
    if not offers:
        raise StudioError("The context model must be what nlpstudio.language_model returned.")
    return name_or_plan(offers[0])


TOPICS = (Spelling,)
