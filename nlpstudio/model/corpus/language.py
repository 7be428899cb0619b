"""What a corpus's language decides, and what its text shows about abbreviations and ordinals."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nlpstudio.core.caching import Call
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.corpus.vocabulary import numbered
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.text.elision import ELIDED
from nlpstudio.core.text.languages import NAMES
from nlpstudio.core.text.sentences.known import known_of
from nlpstudio.core.text.sentences.learning import (
    FEWEST_ORDINALS,
    LEAST_SCORE,
    ORDINAL_SHARE,
    STICKS,
    Abbreviation,
    Learned,
    Reason,
    usual_share,
)
from nlpstudio.core.wording import counted, number, quoted, times
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.corpus.lookup import CorpusResult, Lookup
from nlpstudio.model.settings import TableSettings
from nlpstudio.model.shared import Shared

_UNSPACED = {
    **dict.fromkeys(["zh", "ja"], "character"),
    **dict.fromkeys(["th", "lo", "km", "my"], "letter with its marks"),
    "dz": "syllable",
}
_KNOWN = Reason.TITLE, Reason.LISTED


class _Tab(Protocol):
    @property
    def look_at(self) -> str: ...


@dataclass(frozen=True)
class LanguageSettings(TableSettings):
    """Abbreviations and ordinals. The language itself belongs to the corpus."""

    def call(self, tab: _Tab, shared: Shared) -> Call["Abbreviations"]:
        return Call(abbreviations_of, shared.text(tab.look_at))


@dataclass(frozen=True, eq=False, repr=False)
class Abbreviations(CorpusResult):
    """A row for each word whose period need not end a sentence: first those that were learned."""

    learned: Learned
    found: list[Abbreviation]

    def working_for(self, thing: int) -> Working:
        return _explain(self.found[thing], self.learned)

    def lookup(self, thing: int) -> Lookup:
        return Lookup("words", (self.found[thing].word,))


def token_note(language: str) -> str:
    """What a token is, in a language that puts no spaces between words. Otherwise it is empty."""
    if language not in _UNSPACED:
        return ""
    return f"{NAMES[language]} has no spaces between words, so each {_UNSPACED[language]} is one token."


def abbreviations_of(text: Portion, progress: Progress) -> Abbreviations:
    """They are learned from all the documents, whichever subset is looked at."""
    corpus = text.whole(progress)
    if corpus.learned is None:
        raise StudioError("In text that is already tokenized, each line is a sentence, so nothing is learned.")
    found = sorted(corpus.learned.abbreviations, key=lambda each: (each.reason in _KNOWN, -each.with_period))
    columns = (
        Column("Word", _texts([f"{each.word}." for each in found])),
        Column("Why", _texts([each.reason.value for each in found])),
        Column("With period", np.array([each.with_period for each in found], np.int64), number),
        Column("Without", np.array([each.without for each in found], np.int64), number),
    )
    working = [*_explain_words(corpus), *_explain_sentences(corpus, corpus.learned)]
    return Abbreviations(corpus.learned, found, columns=columns, working=working)


def _texts(cells: list[str]) -> Phrases:
    vocabulary, ids = numbered(cells)
    return Phrases(vocabulary, (ids,))


def _explain_words(corpus: Corpus) -> Working:
    language, options = corpus.language, corpus.options
    size = len(options.stop_list_in_use)
    facts = [token_note(language)]
    if options.stop_list is not None:
        facts.append(f"Your own list has {counted(size, 'stop word')}.")
    else:
        facts.append(f"Its stop list has {counted(size, 'word')}." if size else "Its stop list is empty.")
    if language in ELIDED:
        facts.append("An elided word such as l' is a token of its own.")
    if options.fold("I") == "ı":
        facts.append("I folds to ı, and İ to i.")
    return [Heading(NAMES[language]), " ".join(filter(None, facts))]


def _explain_sentences(corpus: Corpus, learned: Learned) -> Working:
    known = sum(each.reason in _KNOWN for each in learned.abbreviations)
    new = len(learned.abbreviations) - known
    working: Working = [
        Heading("Abbreviations"),
        f"The studio learned {counted(new, 'abbreviation')} from this text, and found {number(known)} that it knew. "
        "After an abbreviation or an initial, a sentence ends only if the next word often starts one.",
        *["These files mark their own sentences, so this is not used."] * bool(corpus.source.presplit.all()),
        Heading("Ordinals"),
    ]
    numbers, going_on = learned.numbers_with_period, learned.numbers_going_on
    if known_of(corpus.language).has_ordinals:
        verdict = f"{NAMES[corpus.language]} writes “4.” for “fourth”, so a small number is like an abbreviation."
    elif learned.has_ordinals:
        verdict = "This text writes “4.” for “fourth”, so a small number is like an abbreviation."
    else:
        verdict = (
            "A period after a number ends the sentence. It would mark an ordinal if lower case followed "
            f"at least {FEWEST_ORDINALS} times, and in {ORDINAL_SHARE:.0%} of the cases."
        )
    if not numbers or known_of(corpus.language).has_ordinals:
        return [*working, verdict]
    share = Formula(r"\frac{#lower}{#all} = #result", lower=going_on, all=numbers, result=going_on / numbers)
    return [*working, verdict, "The share of small numbers with a period that lower case follows:", share]


def _explain(found: Abbreviation, learned: Learned) -> Working:
    c, m = found.with_period, found.without
    usual = usual_share(learned.periods, learned.words)
    verdicts = {
        Reason.TITLE: "It is on the list of words that lead into a name or an example, so it never ends a sentence.",
        Reason.LISTED: "It is on the list of the language's abbreviations, whatever its score.",
        Reason.SCORE: f"This was learned from the text: its score is at least {LEAST_SCORE}.",
        Reason.GOES_ON: f"A comma or lower case follows its period {times(found.goes_on)}, which is at least half "
        "of the time. So the text shows it to be an abbreviation, whatever its score.",
    }
    return [
        Heading(quoted(f"{found.word}.")),
        f"It has {counted(c, 'use')} with a period, and {number(m)} without. {verdicts[found.reason]}",
        Heading("Punkt's score"),
        f"An abbreviation has a period {STICKS:.0%} of the time. Any word has one with the chance",
        Formula(
            r"p = \frac{#periods + 0.5}{#words + 1} = #result",
            periods=learned.periods,
            words=learned.words,
            result=usual,
        ),
        "The log-likelihood ratio says how much better the first fits:",
        Formula(
            r"L = 2 (#c ln \frac{#a}{#p} + #m ln \frac{#b}{#q}) = #result",
            c=c,
            m=m,
            a=STICKS,
            b=1 - STICKS,
            p=usual,
            q=1 - usual,
            result=found.log_likelihood,
        ),
        "Each of its n letters, and each of its m uses without a period, lowers the score:",
        Formula(
            r"\frac{L}{e^n n^m} = \frac{#L}{e^#n × #n^#m} = #result",
            L=found.log_likelihood,
            n=found.length,
            m=m,
            result=found.score,
        ),
    ]
