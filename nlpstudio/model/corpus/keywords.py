"""The words that set one text apart from another."""

from dataclasses import dataclass, replace

import numpy as np

from nlpstudio.core.arrays import Floats, Ints, falling_order
from nlpstudio.core.corpus.association import Contingencies, document_ranges, keywords
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, quoted, times
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.corpus.association import explain_expected, explain_log_likelihood
from nlpstudio.model.corpus.lines import explain_rate
from nlpstudio.model.corpus.lookup import KEYWORDS_A, KEYWORDS_B, CorpusResult, Lookup
from nlpstudio.model.corpus.sides import apart

KEYNESS = {"log_likelihood": "Log-likelihood", "log_ratio": "Log Ratio"}


@dataclass(frozen=True, eq=False, repr=False)
class Keywords(CorpusResult):
    """From the word that is most the target's (A) to the one that is most the reference's (B)."""

    target: Corpus
    reference: Corpus
    tables: Contingencies
    ranges: tuple[Ints, Ints]  # by row: the documents of A that hold the word, and those of B
    measure: str
    min_count: int

    @property
    def scores(self) -> Floats:
        """By the chosen measure."""
        scores: Floats = getattr(self.tables, self.measure)
        return scores

    def working_for(self, thing: int) -> Working:
        tables, target, reference = self.tables, self.target, self.reference
        in_target = tables.joint.item(thing)
        in_reference = tables.column.item(thing) - in_target
        return [
            Heading(quoted(tables.items.item(thing))),
            f"It occurs {times(in_target)} in A, in {self.ranges[0].item(thing):,} of its "
            f"{counted(len(target.documents), 'document')}, and {times(in_reference)} in B, in "
            f"{self.ranges[1].item(thing):,} of {len(reference.documents):,}. Per million tokens:",
            explain_rate(in_target, target.size, "A"),
            explain_rate(in_reference, reference.size, "B"),
            Heading("Effect size"),
            "Each point of Log Ratio is a doubling: at +1, the word is twice as common in A as in B."
            + " A count of 0 is taken as 0.5." * (0 in (in_target, in_reference)),
            Formula(
                r"LR = log_2 \frac{f_A / N_A}{f_B / N_B} = log_2 \frac{#fa / #Na}{#fb / #Nb} = #result",
                fa=in_target or 0.5,
                Na=target.size,
                fb=in_reference or 0.5,
                Nb=reference.size,
                result=tables.log_ratio.item(thing),
            ),
            "Of all N tokens, R are in A and C are this word. If both texts used it alike, its count in A would be",
            explain_expected(tables, thing),
            *explain_log_likelihood(tables, thing),
        ]

    def lookup(self, thing: int) -> Lookup:
        side = KEYWORDS_A if self.tables.log_likelihood[thing] >= 0 else KEYWORDS_B
        return Lookup("words", tuple(self.tables.items.words(thing)), side=side)


def keywords_of(first: Portion, second: Portion, measure: str, min_count: int, progress: Progress) -> Keywords:
    """Compare two texts, by how sure a difference is or by how large."""
    target, reference = apart(first, second, progress)
    progress(0.5, "Comparing")
    tables = keywords(target, reference, min_count)
    if not len(tables.items):
        raise StudioError(f"No word occurs {times(min_count)} or more. Lower the minimum count.")
    tables = tables.select(falling_order(getattr(tables, measure)))
    words = tables.items.vocabulary.subset(tables.items.places[0]).words
    # An absent word's id is -1, which finds the 0 at the end.
    range_a, range_b = (np.append(document_ranges(each), 0)[each.vocabulary.ids(words)] for each in (target, reference))
    in_reference = tables.column - tables.joint
    columns = (
        Column("Word", tables.items),
        Column("In A", tables.joint, number),
        Column("In B", in_reference, number),
        Column("G²", tables.log_likelihood, "{:+,.1f}".format, bar=measure == "log_likelihood"),
        Column("Log Ratio", tables.log_ratio, "{:+.2f}".format, bar=measure == "log_ratio"),
        Column("A / million", 1e6 * tables.joint / target.size, "{:,.1f}".format),
        Column("B / million", 1e6 * in_reference / reference.size, "{:,.1f}".format),
        Column("Range A", range_a, number),
        Column("Range B", range_b, number),
    )
    result = Keywords(target, reference, tables, (range_a, range_b), measure, min_count, columns=columns)
    return replace(result, working=result.working_for(0))
