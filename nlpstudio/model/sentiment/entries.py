"""The lexicon's entries, and what the labelled texts say of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from nlpstudio.core.arrays import Ints, falling_order
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.progress import Progress
from nlpstudio.core.sentiment.lexicon import Lexicon
from nlpstudio.core.sentiment.telling import Evidence, weigh_lexicon
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import number, quoted, shortened
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.results import Result
from nlpstudio.model.sentiment.columns import signed
from nlpstudio.model.sentiment.gold import GoldChoice, prepare
from nlpstudio.model.sentiment.methods import LexiconChoice

LISTS = {"all": "All entries", "contradicted": "Contradicted by the labels", "edited": "My edits"}
_SURE = 1.96  # standard errors
_VADER = "The VADER lexicon is by C. J. Hutto and Eric Gilbert. Each score is the mean of ten people's ratings."


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Entries(Result):
    """It has a row for each entry that is listed."""

    lexicon: Lexicon
    evidence: Evidence
    entries: Ints  # by row: a place in the evidence
    contradicted: Ints  # places in the evidence, the surest first
    row_of: Mapping[str, int]  # by word
    corpus: str

    def word(self, row: int) -> str:
        """The word or phrase in a row."""
        return self.evidence.words[self.entries.item(row)]

    def working_for(self, thing: int) -> Working:
        return _explain(self, self.entries.item(thing))


def list_entries(choice: LexiconChoice, gold: GoldChoice, listed: str, progress: Progress) -> Entries:
    """`listed` is a key of `LISTS`."""
    lexicon = choice.ready_made(progress).lexicon
    polar = prepare(gold, progress).polar
    evidence = weigh_lexicon(lexicon, polar)
    words = Vocabulary(evidence.words)
    contradicted = evidence.contradicted()
    entries = contradicted if listed == "contradicted" else falling_order(evidence.counts.sum(axis=0))
    if listed == "edited":
        entries = entries[words.where(lexicon.edits.__contains__)[entries]]
    is_used = evidence.counts.any(axis=0)
    result = Entries(
        columns=[
            Column("Word", Phrases(words, (entries,))),
            Column("Score", evidence.scores[entries], signed, bar=True),
            Column("In pos.", evidence.counts[0, entries], number),
            Column("In neg.", evidence.counts[1, entries], number),
            Column("Log odds", (evidence.log_odds * is_used)[entries], signed),
        ],
        lexicon=lexicon,
        evidence=evidence,
        entries=entries,
        contradicted=contradicted,
        row_of={evidence.words[entry]: row for row, entry in enumerate(entries.tolist())},
        corpus=polar.collection.name,
    )
    working: list[Block] = [
        Heading(f"Lexicon: {shortened(lexicon.name, 60)}"),
        f"{len(lexicon.scores):,} entries, {len(lexicon.edits):,} edited. The labels contradict {len(contradicted):,}.",
    ]
    if lexicon.name == "VADER":
        working.append(_VADER)
    examples = contradicted if len(contradicted) else entries
    if len(examples):
        working += _explain(result, examples.item(0))
    return replace(result, working=working)


def _explain(listed: Entries, entry: int) -> Working:
    evidence, word = listed.evidence, listed.evidence.words[entry]
    (a, c), (positive, negative) = evidence.counts[:, entry].tolist(), evidence.sizes
    was = f" Before your edit it was {signed(listed.lexicon.original.get(word, 0))}." * (word in listed.lexicon.edits)
    working: Working = [Heading(quoted(word)), Formula("score = #result", result=evidence.scores.item(entry))]
    if not a + c:
        return [*working, f"No labelled document of {quoted(listed.corpus)} counts it.{was}"]
    z, is_against = abs(evidence.z_scores.item(entry)), entry in listed.contradicted
    return [
        *working,
        f"In {quoted(listed.corpus)} it is in {a:,} of {positive:,} positive documents and {c:,} of {negative:,} "
        f"negative ones, not counting negated uses.{was}",
        Formula(
            r"log odds = ln \frac{(#a + ½) / (#b + ½)}{(#c + ½) / (#d + ½)} = #result",
            a=a,
            b=positive - a,
            c=c,
            d=negative - c,
            result=round(evidence.log_odds.item(entry), 2),
        ),
        f"{'So the labels contradict the lexicon. ' * is_against}That is {z:.1f} standard errors from 0, "
        + ("which is unlikely to be chance." if z > _SURE else "which could be chance."),
    ]
