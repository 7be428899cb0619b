"""All that is known of a corpus's documents besides their text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.corpus.vocabulary import Vocabulary, numbered
from nlpstudio.core.errors import FileError
from nlpstudio.core.text.documents import Annotation, Reading

_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")


@dataclass(frozen=True, eq=False)
class Field:
    """One kind of metadata, such as the year. A document without it has the value ""."""

    name: str
    values: Vocabulary
    codes: Ints  # by document: the id of its value

    @cached_property
    def numbers(self) -> Floats | None:
        """Each value as a number (NaN for ""), if all of them are numbers."""
        if not all(_NUMBER.fullmatch(value) for value in self.values.words if value):
            return None
        return np.fromiter((float(value or "nan") for value in self.values.words), np.float64)

    def of(self, document: int) -> str:
        return self.values.words[self.codes.item(document)]


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    document_names: Vocabulary
    fields: Mapping[str, Field]
    annotations: Mapping[int, Annotation]  # by document, for those that have any
    presplit: Flags  # by document: as in `Document`
    skipped: Sequence[FileError]
    notes: Sequence[str]

    @classmethod
    def of(cls, reading: Reading) -> "Source":
        documents = reading.documents
        names = dict.fromkeys(name for document in documents for name, value in document.metadata.items() if value)
        return cls(
            reading.name,
            Vocabulary(tuple(document.name for document in documents)),
            {name: Field(name, *numbered(d.metadata.get(name, "") for d in documents)) for name in names},
            {place: document.annotation for place, document in enumerate(documents) if document.annotation},
            np.fromiter((document.presplit for document in documents), np.bool_),
            reading.skipped,
            reading.notes,
        )

    def metadata(self, document: int) -> dict[str, str]:
        return {name: value for name, field in self.fields.items() if (value := field.of(document))}
