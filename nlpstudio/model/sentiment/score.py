"""The whole open corpus scored, and grouped along its metadata."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.caching import cached
from nlpstudio.core.corpus.source import Field
from nlpstudio.core.progress import Progress
from nlpstudio.core.sentiment.labelled import Collection
from nlpstudio.core.sentiment.methods import TITLES
from nlpstudio.core.sentiment.scoring import PER_TOKENS, Scored, score_by_lexicon, score_by_model
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, shortened
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.sentiment.columns import label_column, name_column, signed, text_column
from nlpstudio.model.sentiment.gold import Texts
from nlpstudio.model.sentiment.methods import LexiconChoice, ModelChoice, classifier_for
from nlpstudio.model.sentiment.passages import MOST_CHARACTERS, Listing, Passage
from nlpstudio.model.sentiment.trends import Trend, trend_along
from nlpstudio.model.sentiment.verdict_working import ABOUT

UNITS = {"document": "Documents", "sentence": "Sentences"}
MEASURE = f"Per {PER_TOKENS} tokens"
ORDER = ""  # as the field to go along
_MANY_FIELDS = 3  # from this many, the text comes last, so that it does not push the results out of sight
_FEW_DOCUMENTS = 3  # below this, sentences are scored unless the user says otherwise


@dataclass(frozen=True)
class Scorer:
    """Names a method with what it needs, and the class that its scores are for."""

    method: str
    means: LexiconChoice | ModelChoice
    label: str | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Survey(Listing):
    """It has a row for each document or sentence."""

    collection: Collection
    method: str
    scored: Scored
    trend: Trend
    unit: str
    along: str
    label: int

    @property
    def remark(self) -> str:
        """What was scored, or how much of it the model was trained on."""
        size = counted(self.row_count, self.unit)
        seen = int(self.scored.seen.sum())
        return f"⚠ Trained on {seen:,} of these {size}" if seen else f"{size} of {self.collection.name}"

    def members(self, point: int) -> Ints:
        """The rows that a point of the trend stands for."""
        return np.flatnonzero(self.trend.point_of == point)

    def working_for(self, thing: int) -> Working:
        return _explain(self, thing)

    def working_of_point(self, point: int) -> Working:
        """The working of a point or a bar of the trend."""
        rows = self.members(point)
        return _explain(self, rows.item(0)) if len(rows) == 1 else _explain_mean(self, self.trend.names[point], rows)

    def passage(self, row: int) -> Passage:
        fingerprint = self.collection.documents.fingerprints.item(self.scored.owners.item(row))
        return Passage(self.scored.pieces.text(row, MOST_CHARACTERS + 1), self.method, fingerprint)


def score_corpus(texts: Texts, scorer: Scorer, unit: str | None, along: str | None, progress: Progress) -> Survey:
    """None leaves the `unit`, or the field to go `along`, to the studio."""
    collection = texts.collection(progress)
    corpus = collection.corpus
    fields = corpus.source.fields
    if unit is None or unit not in UNITS:
        unit = "sentence" if len(corpus.documents) < _FEW_DOCUMENTS else "document"
    if along is None or (along and along not in fields):
        along = _usual_field(corpus.source.shown_fields)
    scored, label = _score(collection, scorer, unit == "sentence", progress)
    survey = Survey(
        columns=_columns(collection, scored, unit),
        collection=collection,
        method=scorer.method,
        scored=scored,
        trend=trend_along(fields.get(along), corpus.documents[scored.owners], scored.rates, unit),
        unit=unit,
        along=along,
        label=label,
    )
    mean = _explain_mean(survey, collection.name, np.arange(survey.row_count))
    return replace(survey, working=[*mean, ABOUT[scorer.method]])


@cached
def _score(collection: Collection, scorer: Scorer, by_sentence: bool, progress: Progress) -> tuple[Scored, int]:
    if isinstance(scorer.means, LexiconChoice):
        return score_by_lexicon(collection, scorer.method, scorer.means.ready_made(progress), by_sentence, progress), 0
    classifier = classifier_for(scorer.means, progress)
    names = classifier.classes.names
    label = names.index(scorer.label) if scorer.label in names else 0
    return score_by_model(collection, classifier, label, by_sentence, progress), label


def _usual_field(fields: Mapping[str, Field]) -> str:
    usable = [name for name, field in fields.items() if len(field.values) > 1]
    return min(usable, key=lambda name: (name.lower() != "year", fields[name].numbers is None), default=ORDER)


def _columns(collection: Collection, scored: Scored, unit: str) -> list[Column]:
    fields = collection.corpus.source.shown_fields
    documents = collection.corpus.documents[scored.owners]
    about = [name_column(collection, scored.owners)]
    about += [Column(name.capitalize(), field.column(documents)) for name, field in fields.items()]
    text = text_column(scored.pieces, np.arange(len(scored.totals)))
    results = [
        Column("Total", scored.totals, partial(signed, decimals=1)),
        Column(MEASURE, scored.rates, signed, bar=True),
        label_column("Verdict", scored.names, scored.verdicts),
    ]
    if scored.seen.any():
        results.append(label_column("Trained on", ("no", "yes"), scored.seen.astype(np.int32)))
    if unit == "sentence" or len(fields) < _MANY_FIELDS:
        return [*about, text, *results]
    return [*about, *results, replace(text, look="saved")]  # there is no room left to show it


def _explain_mean(survey: Survey, name: str, rows: Ints) -> Working:
    scored, values = survey.scored, survey.scored.rates[rows]
    tally = np.bincount(scored.verdicts[rows], minlength=len(scored.names))
    verdicts = ", ".join(
        f"{tally[each]:,} {shortened(scored.names[each])}" for each in np.argsort(-tally)[:4] if tally[each]
    )
    seen = int(scored.seen[rows].sum())
    return [
        Heading(shortened(name, 60)),
        Formula(
            r"mean = \frac{Σ rates}{n} = \frac{#sum}{#n} = #result",
            sum=float(values.sum()),
            n=len(rows),
            result=float(values.mean()),
        ),
        f"{TITLES[survey.method]} on {counted(len(rows), survey.unit)}: {verdicts}.",
        f"A rate is a text's total per {PER_TOKENS} tokens, so long texts do not stand out.",
        *[f"⚠ It was trained on {seen:,} of them, so those verdicts are no test of it."] * bool(seen),
    ]


def _explain(survey: Survey, piece: int) -> Working:
    scored = survey.scored
    working: list[Block] = [
        Heading(shortened(survey.collection.document_name(scored.owners.item(piece)), 60)),
        shortened(" ".join(scored.pieces.text(piece, 500).split()), 400),
        Heading(f"{TITLES[survey.method]}: {shortened(scored.names[scored.verdicts[piece]], 30)}"),
        Formula(
            r"rate = #per × \frac{#total}{#n tokens} = #result",
            per=PER_TOKENS,
            total=scored.totals.item(piece),
            n=scored.pieces.lengths.item(piece),
            result=scored.rates.item(piece),
        ),
    ]
    if scored.log_odds is not None:
        working += [
            "The total adds a feature's weight each time that it is used. The verdict rests on the model's log odds, "
            "in which a feature counts once and the bias is added, so the two may differ in sign.",
            Formula("log odds = #result", result=scored.log_odds.item(piece)),
        ]
    if scored.seen[piece]:
        working.append("⚠ The model was trained on this text.")
    return [*working, "Double-click it in the list to see its verdict word by word."]
