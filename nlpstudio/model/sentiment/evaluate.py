"""Every method's accuracy beside the baseline, and a confusion matrix that leads to the documents."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Ints
from nlpstudio.core.caching import cached
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.progress import Progress
from nlpstudio.core.sentiment.classifiers import KeptModel
from nlpstudio.core.sentiment.evaluation import (
    Evaluation,
    Scheme,
    add_kept,
    add_ready_made,
    evaluate_learned,
    splits,
    training_accuracy,
)
from nlpstudio.core.sentiment.labelled import Labelled
from nlpstudio.core.sentiment.methods import COUNT, KEPT, LEARNED, LINEAR, MAJORITY, RULES, TITLES
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, quoted, shortened
from nlpstudio.core.working import Block, Heading, Working
from nlpstudio.model.results import Result
from nlpstudio.model.sentiment.cells import Cell, find_cell
from nlpstudio.model.sentiment.columns import introduce, label_column, percent, text_column
from nlpstudio.model.sentiment.gold import GoldChoice, prepare
from nlpstudio.model.sentiment.measure_working import explain_class, explain_measures
from nlpstudio.model.sentiment.methods import LexiconChoice, about_kept
from nlpstudio.model.sentiment.passages import Listing, Passage

_BESIDE_TRAINING = "training"
_SCHEMES = {
    "held-out": ("Test on every fifth document", Scheme(5, 1)),
    "5-fold": ("Cross-validate, 5 folds", Scheme(5, 5)),
    "10-fold": ("Cross-validate, 10 folds", Scheme(10, 10)),
    _BESIDE_TRAINING: ("5 folds, beside the training text", Scheme(5, 5)),
}
SCHEME_TITLES = {key: title for key, (title, _) in _SCHEMES.items()}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Measures(Result):
    """It has a row for each method that has a score. Its figures are their accuracies."""

    labelled: Labelled
    evaluation: Evaluation
    on_training: Mapping[str, float]
    kept: KeptModel | None
    remark: str

    def working_for(self, thing: int) -> Working:
        return self.working_of_figure(self.evaluation.methods[thing])

    def working_of_figure(self, figure: str) -> Working:
        working: list[Block] = [Heading(TITLES[figure])]
        if figure == KEPT and self.kept:
            working.append(f"{about_kept(self.kept)} It chooses among the classes that these labels have.")
        working.append(_caution(self.labelled, self.evaluation, figure))
        if figure in self.on_training:
            share = percent(self.on_training[figure])
            working.append(f"It gets {share} of its own training text right, but that only tests its memory.")
        return [*working, *explain_measures(self.evaluation.confusion(figure), self.evaluation.names)]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Evaluated(Listing):
    """Its rows are one method's mistakes, or the documents of the chosen cell."""

    measures: Measures
    method: str
    cell: int | None
    listed: Ints  # by row: a place in the evaluation

    def working_of_figure(self, figure: str) -> Working:
        return self.measures.working_of_figure(figure)

    def working_for(self, thing: int) -> Working:
        evaluation = self.measures.evaluation
        place = self.listed.item(thing)
        gold = evaluation.gold[place]
        working = [
            *introduce(self.measures.labelled.collection, evaluation.rows.item(place)),
            Heading(f"Gold label: {shortened(evaluation.names[gold], 40)}"),
        ]
        for method, outcome in evaluation.outcomes.items():
            if outcome.unseen[place]:
                answer = outcome.predicted[place]
                mark = "✓" if answer == gold else "✗"
                working.append(f"{mark} {TITLES[method]}: {shortened(evaluation.names[answer], 40)}")
        hint = "Double-click it to see it word by word. There, the models have learned from every labelled document."
        return [*working, hint]

    def passage(self, row: int) -> Passage:
        document = self.measures.evaluation.rows.item(self.listed.item(row))
        return Passage.of(self.measures.labelled.documents, document, self.method)


def evaluate(
    lexicon: LexiconChoice,
    gold: GoldChoice,
    kept: KeptModel | None,
    scheme: str,
    method: str,
    chosen: Cell,
    progress: Progress,
) -> Evaluated:
    """The linear model stands in for a `method` that has no score."""
    measures = _measure(lexicon, gold, kept, scheme, progress)
    evaluation = measures.evaluation
    names = evaluation.names
    method = method if method in evaluation.methods else LINEAR
    outcome = evaluation.outcomes[method]
    unseen = np.flatnonzero(outcome.unseen)
    cell, found = find_cell(chosen, names, evaluation.gold[unseen], outcome.predicted[unseen])
    listed = unseen[found]
    working = measures.working_of_figure(method) if cell is None else _explain_cell(evaluation, method, cell)
    return Evaluated(
        columns=[
            text_column(measures.labelled.documents, evaluation.rows[listed]),
            label_column("Gold", names, evaluation.gold[listed]),
            label_column("Predicted", names, outcome.predicted[listed]),
        ],
        figures=measures.figures,
        working=working,
        measures=measures,
        method=method,
        cell=cell,
        listed=listed,
    )


def measure_columns(evaluation: Evaluation, on_training: Mapping[str, float]) -> list[Column]:
    """The bars are drawn for an accuracy that all the methods have on the same texts."""
    methods = evaluation.methods
    figures = np.array([(each.accuracy, *each.macro()) for each in map(evaluation.confusion, methods)])
    have_same_test = bool(evaluation.shared.all())
    columns = [
        Column("Method", Phrases.of([TITLES[method] for method in methods]), look="wide"),
        Column("Accuracy", figures[:, 0], percent, bar=have_same_test),
        Column("Precision", figures[:, 1], percent),
        Column("Recall", figures[:, 2], percent),
        Column("F1", figures[:, 3], percent),
        Column("Unseen texts", np.array([evaluation.size(method) for method in methods]), "{:,}".format),
    ]
    if not have_same_test:
        shares = np.array([evaluation.confusion(method, shared=True).accuracy for method in methods])
        columns.append(Column(f"On the same {evaluation.shared.sum():,}", shares, percent, bar=True))
    if on_training:
        recited = [percent(on_training[method]) if method in on_training else "" for method in methods]
        columns.append(Column("On training text", Phrases.of(recited)))
    return columns


@cached
def _measure(
    lexicon: LexiconChoice, gold: GoldChoice, kept: KeptModel | None, key: str, progress: Progress
) -> Measures:
    labelled = prepare(gold, progress).labelled
    _, scheme = _SCHEMES[key]
    learned = _learned(labelled, scheme, progress)
    evaluation = add_ready_made(learned, labelled, splits(labelled, scheme), lexicon.ready_made(progress), progress)
    if kept:
        evaluation = add_kept(evaluation, labelled, kept, progress)
    reciting = LEARNED if key == _BESIDE_TRAINING else ()
    on_training = {method: training_accuracy(labelled, method, progress) for method in reciting}
    return Measures(
        columns=measure_columns(evaluation, on_training),
        figures={method: percent(evaluation.confusion(method).accuracy) for method in evaluation.methods},
        labelled=labelled,
        evaluation=evaluation,
        on_training=on_training,
        kept=kept,
        remark=_remark(labelled, evaluation, kept),
    )


@cached
def _learned(labelled: Labelled, scheme: Scheme, progress: Progress) -> Evaluation:
    return evaluate_learned(labelled, splits(labelled, scheme), progress)


def _remark(labelled: Labelled, evaluation: Evaluation, kept: KeptModel | None) -> str:
    sentences = [f"{len(evaluation.rows):,} of the {len(labelled.gold.rows):,} documents are tested."]
    for method in evaluation.outcomes:
        unseen = evaluation.size(method)
        if not unseen:
            sentences.append(f"{TITLES[method]} was trained on all, so it has no score.")
        elif unseen < len(evaluation.rows):
            sentences.append(f"{TITLES[method]} was trained on {len(evaluation.rows) - unseen:,} of them.")
    if kept and KEPT not in evaluation.outcomes:
        sentences.append("The kept model has other classes, so it has no score.")
    if not labelled.gold.polarities:
        sentences.append("The labels are not of sentiment, so no lexicon applies.")
    return " ".join(sentences)


def _explain_cell(evaluation: Evaluation, method: str, cell: int) -> Working:
    names = evaluation.names
    confusion = evaluation.confusion(method)
    gold, predicted = divmod(cell, len(names))
    return [
        Heading(f"{quoted(names[gold])} called {quoted(names[predicted])}"),
        f"{TITLES[method]} did so for the {counted(confusion.counts.item(cell), 'document')} in the list. "
        "Click the cell again for all mistakes.",
        *(block for label in dict.fromkeys((gold, predicted)) for block in explain_class(confusion, names, label)),
    ]


def _caution(labelled: Labelled, evaluation: Evaluation, method: str) -> str:
    size = evaluation.size(method)
    if seen := len(evaluation.rows) - size:
        return (
            f"It was trained on {seen:,} of the tested documents, so it is scored only on the other {size:,}. "
            f"The column “On the same {evaluation.shared.sum():,}” gives every method's accuracy on the same texts."
        )
    if method == MAJORITY:
        return "It always gives the commonest label of the training part. Any useful method must beat it."
    if method not in (COUNT, RULES):
        return f"It was not trained on any of the {size:,} documents that it is tested on."
    if 0 in (labelled.gold.polarities or ()):
        return "A document that scores exactly 0 is neutral."
    return "A document that scores exactly 0 is given the commonest label among such ties in the training part."
