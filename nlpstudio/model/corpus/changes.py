"""The words that rose and fell most along a number or a date."""

from dataclasses import dataclass, replace

from nlpstudio.core.arrays import Floats, falling_order
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.search.axes import DATE_STEPS, POSITION, Axis, axis_of
from nlpstudio.core.search.trends import Changes, changes
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import Precise, number, quoted, times
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.corpus.lookup import CorpusResult, Lookup


@dataclass(frozen=True, eq=False, repr=False)
class RisersAndFallers(CorpusResult):
    """From the word that rose most surely to the one that fell most surely."""

    corpus: Corpus
    axis: Axis
    words: Phrases
    changes: Changes
    scores: Floats
    slopes: Floats
    min_count: int

    def working_for(self, thing: int) -> Working:
        found = self.changes
        count, score = found.counts.item(thing), self.scores.item(thing)
        means = {"w": Precise(found.means.item(thing)), "m": Precise(found.mean)}
        values = {"f": count, "N": found.size, "s": found.deviation, **means}
        name = "year" if self.axis.kind == "date" else self.axis.name
        return [
            Heading(f"{quoted(self.words.item(thing))} {'rose' if score > 0 else 'fell' if score else 'stayed level'}"),
            f"Each token has a value for {quoted(name)}. Over all N tokens its mean is m, and its standard "
            "deviation is s. Over the f tokens of this word, its mean is w. A word that rises lies later than most.",
            Formula(
                r"z = \frac{w − m}{s × √(1 / f − 1 / N)} = \frac{#w − #m}{#s × √(1 / #f − 1 / #N)} = #result",
                result=score,
                **values,
            ),
            "This is Cochran and Armitage's test for a trend. Chance alone goes beyond ±3.29 only once in 1,000.",
            Heading("How fast"),
            f"The slope of the line that fits its rate best, per million tokens for each unit of {quoted(name)}:",
            Formula(
                r"b = \frac{f}{N} × \frac{w − m}{s^2} × 10^6 = \frac{#f}{#N} × \frac{#w − #m}{#s^2} × 10^6 = #result",
                result=self.slopes.item(thing),
                **values,
            ),
            "Double-click the word to draw its line.",
        ]

    def lookup(self, thing: int) -> Lookup:
        return Lookup("words", tuple(self.words.words(thing)))


def risers_and_fallers(text: Portion, along: str, min_count: int, progress: Progress) -> RisersAndFallers:
    """Dates are measured in years. Where the likeliest field is a category, it takes the position in the text."""
    corpus = text.corpus(progress)
    axis = axis_of(corpus, along, "", progress)
    if axis.kind == "category" and along:
        raise StudioError(
            f"{quoted(along)} has no order, so nothing rises or falls along it. Choose a number or a date."
        )
    if axis.kind == "category":
        axis = axis_of(corpus, POSITION, "", progress)
    places = 1970 + axis.exact / DATE_STEPS["year"] if axis.kind == "date" else axis.exact
    found = changes(corpus, axis, places, min_count, progress)
    if not len(found.words):
        raise StudioError(f"No word occurs {times(min_count)} or more. Lower the minimum count.")
    order = falling_order(found.scores)
    found = replace(found, words=found.words[order], counts=found.counts[order], means=found.means[order])
    words, scores, slopes = Phrases(corpus.vocabulary, (found.words,)), found.scores, found.slopes
    columns = (
        Column("Word", words),
        Column("Count", found.counts, number),
        Column("z", scores, "{:+.1f}".format, bar=True),
        Column("Slope", slopes, "{:+,.2f}".format),
    )
    result = RisersAndFallers(corpus, axis, words, found, scores, slopes, min_count, columns=columns)
    return replace(result, working=result.working_for(0))
