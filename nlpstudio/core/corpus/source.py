"""All that is known of a corpus's documents besides their text."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.vocabulary import Vocabulary, numbered
from nlpstudio.core.errors import FileError
from nlpstudio.core.text.documents import LABEL, Annotation, Reading
from nlpstudio.core.text.numerals import number_in, numbers_in

_LARGEST = 1e15  # beyond this, a float would take different ids for one


@dataclass(frozen=True, eq=False)
class Field:
    """One kind of metadata, such as the year. A document without it has the value ""."""

    name: str
    values: Vocabulary
    codes: Ints  # by document: the id of its value
    members: Mapping[str, tuple[str, ...]] | None = None  # the parts of each value that lists several

    @classmethod
    def gather(cls, name: str, given: Sequence[str | tuple[str, ...]]) -> "Field":
        members = {", ".join(each): each for each in given if each and not isinstance(each, str)}
        return cls(
            name, *numbered(each if isinstance(each, str) else ", ".join(each) for each in given), members or None
        )

    @cached_property
    def numbers(self) -> Floats | None:
        """Each value as a number (NaN for ""), if all of them are numbers."""
        values = self.values.words
        if self.members or any(number_in(value) is None for value in values[:10] if value):  # the quick way out
            return None
        numbers = np.array(numbers_in(values), np.float64)  # None becomes NaN
        return numbers if np.count_nonzero(np.abs(numbers) < _LARGEST) == len(values) - values.count("") else None

    def of(self, document: int) -> str:
        return self.values.words[self.codes.item(document)]

    def repeats(self, other: "Field") -> bool:
        """Whether every document has the same value in both."""
        return np.array_equal(self.codes, other.codes) and list(self.values.words) == list(other.values.words)

    def sizes(self) -> Counter[str]:
        """How many documents have each single value, in order of first appearance."""
        sizes: Counter[str] = Counter()
        for value, size in zip(self.values.words, np.bincount(self.codes).tolist(), strict=True):
            for member in self._members_of(value):
                sizes[member] += size
        return sizes

    def holding(self, wanted: Collection[str]) -> Flags:
        """By value: whether it is, or lists, any of these."""
        chosen = set(wanted)
        if not self.members:
            return self.values.where(chosen.__contains__)
        return self.values.where(lambda value: chosen.intersection(self._members_of(value)))

    def column(self, documents: Ints) -> Phrases:
        """The values of some documents, which sort as numbers if they are numbers."""
        codes = self.codes[documents]
        order = None if self.numbers is None else np.unique(self.numbers, return_inverse=True)[1][codes]
        return Phrases(self.values, (codes,), order)

    def _members_of(self, value: str) -> Collection[str]:
        return dict.fromkeys(self.members.get(value, (value,))) if self.members else (value,)


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    document_names: Vocabulary
    fields: Mapping[str, Field]
    annotations: Mapping[int, Annotation]  # by document, for those that have any
    presplit: Flags  # by document: as in `Document`
    skipped: Sequence[FileError]
    notes: Sequence[str]
    is_sample: bool = False

    @classmethod
    def of(cls, reading: Reading) -> "Source":
        documents = reading.documents
        names = dict.fromkeys(name for document in documents for name, value in document.metadata.items() if value)
        return cls(
            reading.name,
            Vocabulary(tuple(document.name for document in documents)),
            {name: Field.gather(name, [d.metadata.get(name, "") for d in documents]) for name in names},
            {place: document.annotation for place, document in enumerate(documents) if document.annotation},
            np.fromiter((document.presplit for document in documents), np.bool_),
            reading.skipped,
            reading.notes,
            reading.is_sample,
        )

    @cached_property
    def shown_fields(self) -> Mapping[str, Field]:
        """Without the label, if it only repeats a field that has a name of its own."""
        others = {name: field for name, field in self.fields.items() if name != LABEL}
        label = self.fields.get(LABEL)
        return others if label and any(map(label.repeats, others.values())) else self.fields

    def metadata(self, document: int) -> dict[str, str]:
        return {name: value for name, field in self.fields.items() if (value := field.of(document))}
