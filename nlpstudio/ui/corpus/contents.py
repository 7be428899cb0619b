"""What is open in the Corpus tab, as the value of its `corpus` field."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.loading import corpus_from_text, load_corpus, recount
from nlpstudio.core.corpus.options import DEFAULT_OPTIONS, CountingOptions
from nlpstudio.core.corpus.packing import pack_documents, pack_subset, unpack_documents, unpack_subset
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.subsets import Subset
from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress, part
from nlpstudio.core.text.forms import PADDING
from nlpstudio.core.text.tokenizer import to_utf8
from nlpstudio.core.workspaces.checks import exactly, record, require
from nlpstudio.ui.corpus.jobs import Opened, open_corpus
from nlpstudio.ui.widgets.fields import setting

SAMPLE = "sample"
TYPED_NAME = "Pasted text"
_SHORTHAND = "text", "name"
_PARTS = "documents", "counting", "subsets", "previous"


def describe(portions: Sequence[Portion], previous: Portion | None, suggested: Sequence[Subset]) -> dict[str, Any]:
    """Before anything is open, it is the sample that is meant."""
    corpus, subsets = portions[0].whole if portions else None, [each.subset for each in portions if each.subset]
    return {
        "documents": _documents(corpus) if corpus else SAMPLE,
        "counting": asdict(corpus.options if corpus else DEFAULT_OPTIONS),
        "subsets": None if subsets == list(suggested) else list(map(pack_subset, subsets)),
        "previous": _documents(previous.whole) if previous else None,
    }


@dataclass(frozen=True)
class Wanted:
    """A value of the field, checked as far as is quick."""

    parts: Mapping[str, Any]
    options: CountingOptions

    @classmethod
    def of(cls, value: object) -> "Wanted":
        parts = dict(record({"documents": value} if isinstance(value, str) else value, (*_PARTS, *_SHORTHAND)))
        if typed := {name: parts.pop(name) for name in _SHORTHAND if name in parts}:
            parts["documents"] = {"name": TYPED_NAME, **typed, "text": exactly(typed["text"], str)}
        for documents in filter(lambda each: each is not None, (parts.get("documents"), parts.get("previous"))):
            require(isinstance(documents, dict) or documents == SAMPLE, "give the word sample, or a text")
        counting = record(parts.get("counting", {}), asdict(DEFAULT_OPTIONS))
        return cls(parts, CountingOptions(**{name: exactly(each, bool) for name, each in counting.items()}))

    def is_met_by(self, corpus: Corpus) -> bool:
        """So that the steps of a lesson can each ask for their corpus at no cost."""
        is_plain = self.parts.get("subsets") is None and "previous" not in self.parts
        return is_plain and corpus.options == self.options and _holds(corpus, self.parts.get("documents"))

    def open(self, portions: Sequence[Portion], previous: Portion | None, progress: Progress) -> Opened:
        """What the value leaves out follows from what is open, as when the user opens or recounts a corpus."""
        current, before = portions[0].whole if portions else None, self.parts.get("previous")
        with setting("corpus", None):
            load = partial(self._load, self.parts.get("documents"), current)
            opened = open_corpus(load, portions, previous, part(progress, 0, 0.6 if before else 1))
            corpus = opened.portions[0].whole
            if (listed := self.parts.get("subsets")) is not None:
                subsets = dict.fromkeys(unpack_subset(each, corpus.source) for each in exactly(listed, list))
                opened = replace(opened, portions=[Portion(corpus, each) for each in (None, *subsets)])
            elif "subsets" in self.parts:
                opened = replace(opened, portions=[Portion(corpus, each) for each in (None, *opened.suggested)])
            if "previous" in self.parts:
                other = self._load_previous(before, part(progress, 0.6, 1)) if before else None
                opened = replace(opened, previous=Portion(other, None, self.options) if other else None)
        return opened

    def _load_previous(self, documents: Any, progress: Progress) -> Corpus:
        try:
            return self._load(documents, None, progress)
        except FileError:  # it was opened with other options, and these leave it no words
            return replace(self, options=CountingOptions(punctuation=True))._load(documents, None, progress)

    def _load(self, documents: Any, current: Corpus | None, progress: Progress) -> Corpus:
        if current and _holds(current, documents):
            return current if current.options == self.options else recount(current, self.options, progress)
        if documents in (SAMPLE, None):
            return load_corpus((), self.options, progress)
        if isinstance(documents["text"], str):
            return corpus_from_text(documents["text"], self.options, progress, exactly(documents["name"], str))
        return unpack_documents(documents, self.options, progress)


def _documents(corpus: Corpus) -> object:
    return SAMPLE if corpus.source.is_sample else partial(pack_documents, corpus.source, corpus.tokens)


def _holds(corpus: Corpus, documents: Any) -> bool:
    if documents in (SAMPLE, None):
        return documents is None or corpus.source.is_sample
    is_typed = isinstance(text := documents.get("text"), str) and corpus.name == documents.get("name")
    return is_typed and corpus.tokens.text == b"\n\n".join([b"", to_utf8(text), PADDING])
