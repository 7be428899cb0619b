"""Choosing documents by their metadata."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags
from nlpstudio.core.corpus.source import Field, Source

DOCUMENT = "document"
"""The name under which documents can be chosen one by one, if no metadata has that name."""
_MOST_SUGGESTED = 20  # values of one field


@dataclass(frozen=True)
class OneOf:
    field: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        shown = [value or "(none)" for value in self.values[:3]]
        return f"{self.field}: {', '.join(shown)}" + (f" and {len(self.values) - 3} more" * (len(self.values) > 3))

    def admits(self, field: Field) -> Flags:
        return field.holding(self.values)


@dataclass(frozen=True)
class Between:
    field: str
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.field}: {self.low:.15g}" + f"–{self.high:.15g}" * (self.low != self.high)

    def admits(self, field: Field) -> Flags:
        assert field.numbers is not None
        return (self.low <= field.numbers) & (field.numbers <= self.high)


@dataclass(frozen=True)
class Subset:
    """The documents that meet all the conditions."""

    conditions: tuple[OneOf | Between, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.conditions))

    def documents(self, source: Source) -> Flags:
        chosen, fields = np.ones(len(source.document_names), np.bool_), choosable_fields(source)
        for condition in self.conditions:
            chosen &= condition.admits(field := fields[condition.field])[field.codes]
        return chosen


def choosable_fields(source: Source) -> dict[str, Field]:
    by_name = Field(DOCUMENT, source.document_names, np.arange(len(source.document_names)))
    return {**source.fields, DOCUMENT: source.fields.get(DOCUMENT, by_name)}


def suggested_subsets(source: Source) -> Iterator[Subset]:
    """A subset for each value of a field that has few, largest first; the two halves of a long numeric field.

    A field with several values a document, such as topics, gives its commonest.
    """
    for name, field in choosable_fields(source).items():
        if name in source.fields and name not in source.shown_fields:
            continue
        has_few = field.members or len(field.values) <= _MOST_SUGGESTED
        if has_few and len(field.values) >= 2 and (name != DOCUMENT or not source.fields):
            yield from (
                Subset((OneOf(name, (value,)),)) for value, _ in field.sizes().most_common(_MOST_SUGGESTED) if value
            )
        elif len(field.values) > _MOST_SUGGESTED and name != DOCUMENT and field.numbers is not None:
            numbers = np.unique(field.numbers[~np.isnan(field.numbers)])
            for half in filter(len, np.array_split(numbers, 2)):
                yield Subset((Between(name, float(half[0]), float(half[-1])),))
