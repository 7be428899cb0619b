"""The strip above a concordance: where in the corpus the hits fall."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nlpstudio.core.arrays import Floats
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.source import Field
from nlpstudio.core.wording import counted, shortened
from nlpstudio.model.corpus.concordance import Concordance
from nlpstudio.ui.corpus.views.captions import data_line
from nlpstudio.ui.theme import Theme
from nlpstudio.ui.widgets.charts import Chart, compact

_LETTERS_ACROSS = 90
_FEW_EDGES = 60  # these are drawn from top to bottom
_MOST_EDGES = 400  # more would merge into a band


def dispersion_chart(result: Concordance, *, is_saved: bool = False) -> Chart:
    """Documents in order of a number, such as the year, stand at that number. Otherwise the axis is the text."""
    corpus, spread = result.hits.corpus, result.spread
    field = _ordering_field(corpus) if spread.parts.are_documents else None
    if field:
        lefts, rights = _places_along(corpus, field)
    else:
        lefts, rights = spread.parts.starts[:-1] / corpus.size, spread.parts.starts[1:] / corpus.size
    edges = corpus.sentences.starts[corpus.document_sentences][1:-1] / corpus.size
    has_edges = not field and 0 < len(edges) < _MOST_EDGES
    rates = spread.rates
    has_names = has_edges and not spread.parts.are_documents and len(edges) < _FEW_EDGES
    top = (1.4 if has_names else 1.1) * rates.max() or 1

    def draw(axes: Axes, theme: Theme) -> None:
        corners = np.array([(lefts, 0 * rates), (lefts, rates), (rights, rates), (rights, 0 * rates)])
        bars = PolyCollection(list(corners.transpose(2, 0, 1)[rates > 0]), color=theme.accent, linewidth=0.4)
        axes.add_collection(bars, autolim=False)
        if has_edges:
            height = top if len(edges) < _FEW_EDGES else 0.12 * top
            axes.vlines(edges, top - height, top, color=theme.muted, linewidth=0.6)
        if has_names:
            for document, start, end in zip(corpus.documents.tolist(), [0, *edges], [*edges, 1], strict=True):
                name = corpus.source.document_names.words[document]
                if is_saved:
                    axes.text(start + 0.005, 0.99 * top, name, rotation=90, va="top", color=theme.muted, size="small")
                elif (letters := int(_LETTERS_ACROSS * (end - start))) > 3:
                    axes.text(start + 0.005, top, shortened(name, letters), va="top", color=theme.muted, size="small")
        axes.set(xlim=(lefts[0], rights[-1]), ylim=(0, top), ylabel="Per million")
        if field:
            axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 2.5, 5, 10], integer=True))
            axes.xaxis.set_major_formatter(lambda value, _: f"{value:.12g}")
        else:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        if is_saved:
            axes.set_xlabel(field.name.capitalize() if field else "Position in the text")
        axes.yaxis.set_major_locator(MaxNLocator(5 if is_saved else 2))
        axes.yaxis.set_major_formatter(compact)

    def describe(thing: int) -> str:
        part = -1 - thing
        return f"{shortened(result.part_name(part), 40)}: {counted(spread.counts.item(part), 'hit')}"

    def part_at(x: float, _: float) -> int | None:
        return -1 - int(np.argmin(np.maximum(lefts - x, x - rights))) if lefts[0] <= x <= rights[-1] else None

    unit = "document" if spread.parts.are_documents else "stretch of the text"
    method = f"A bar for each {unit}." + " Grey lines are the edges of documents." * has_edges
    return Chart(
        "dispersion",
        draw,
        -1 - np.arange(len(rates)),
        lambda things: ((lefts + rights)[-1 - things] / 2, rates[-1 - things]),
        describe,
        (4.4, 0.5, 1.8, 3.6 if is_saved else 1.8),
        thing_at=part_at,
        caption=(f"{counted(result.total, 'hit')} for {result.sought}", data_line(corpus), method, *result.hits.notes),
        in_full=lambda: dispersion_chart(result, is_saved=True),
    )


def _ordering_field(corpus: Corpus) -> Field | None:
    for field in corpus.source.fields.values():
        steps = None if field.numbers is None else np.diff(field.numbers[field.codes[corpus.documents]])
        if steps is not None and (steps >= 0).all() and np.count_nonzero(steps) > 1:
            return field
    return None


def _places_along(corpus: Corpus, field: Field) -> tuple[Floats, Floats]:
    """The left and right edge of each document. Those with one number share its room."""
    assert field.numbers is not None
    numbers = field.numbers[field.codes[corpus.documents]]
    distinct, firsts, groups, sizes = np.unique(numbers, return_index=True, return_inverse=True, return_counts=True)
    room = np.diff(distinct).min()
    widths = room / sizes[groups]
    lefts = numbers - room / 2 + widths * (np.arange(len(numbers)) - firsts[groups])
    return lefts, lefts + widths
