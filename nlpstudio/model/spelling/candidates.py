"""The candidates for one word, between its neighbours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpstudio.core.alignment.table import Edit
from nlpstudio.core.caching import Call
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.progress import Progress
from nlpstudio.core.spelling.checker import FIRST_RULE, KINDS
from nlpstudio.core.spelling.neighbours import neighbours
from nlpstudio.core.spelling.suggester import SIMPLE, Suggestion
from nlpstudio.core.spelling.transformer import window
from nlpstudio.core.spelling.usage import RULES
from nlpstudio.core.tables import Column
from nlpstudio.core.text.tokenizer import normalize
from nlpstudio.core.wording import number, quoted
from nlpstudio.core.working import Heading, Quote, Working
from nlpstudio.model.results import Result
from nlpstudio.model.spelling.checking import Earlier, Scope, check_text, refined, without_ignored
from nlpstudio.model.spelling.correctors import Corrector, suggester_of
from nlpstudio.model.spelling.refining import rescorer_of
from nlpstudio.model.spelling.working import NOISY_CHANNEL, Corrections, brief_slip, explain_suggestion, readable

SURROUNDINGS = 100  # characters on each side of a word, which hold its neighbours


@dataclass(frozen=True, eq=False, repr=False)
class Candidates(Result):
    """A row for each suggestion, the best first."""

    word: str = ""
    suggestions: Sequence[Suggestion] = ()
    workings: Sequence[Working] = ()  # by suggestion
    costs: str = "spelling"  # the Alignment tab's name for the costs that the corrector used
    fix: str | None = None  # for a usage slip, which has no candidates to rank

    @property
    def replacements(self) -> list[str]:
        """By row: what would take the word's place."""
        return [each.text for each in self.suggestions] if self.fix is None else [self.fix]

    def working_for(self, thing: int) -> Working:
        return self.workings[thing]

    def alignment(self, row: int) -> dict[str, str]:
        """The settings with which the Alignment tab shows the slips behind a suggestion."""
        meant = self.suggestions[row].entry.lower()
        return {"source": meant, "target": normalize(self.word).lower(), "costs": self.costs}


def candidates(
    before: str, word: str, after: str, corrector: Corrector, model: str | None, progress: Progress
) -> Candidates:
    """`before` and `after` are the text on each side of the word, with its spaces. `model` names a transformer."""
    if not word.strip():
        return Candidates(columns=_columns([], [], ("prior", "channel", "context")), working=NOISY_CHANNEL)
    progress(0, "Finding suggestions")
    suggester = suggester_of(corrector, progress)
    suggestions = suggestions_for(before, word, after, corrector, model, progress)
    around = neighbours(*_place(before, word, after))
    slips = [suggester.slips(word, each) for each in suggestions]
    as_read = suggester.as_read(around) if suggester.uses_context else around
    corrections = Corrections(word, as_read, suggester, suggestions, slips)
    workings = [explain_suggestion(corrections, row) for row in range(len(suggestions))]

    is_simple = corrector.method == SIMPLE
    factors = ["prior"] if is_simple else ["prior", "channel"]
    if suggester.uses_context:
        factors.append("context")
    if model:
        factors.append("transformer")
    reach = "one edit from" if is_simple else "close to"
    return Candidates(
        word,
        suggestions,
        workings,
        "transpositions" if is_simple else "spelling",
        columns=_columns(suggestions, slips, factors),
        working=workings[0] if workings else [f"No word is {reach} {quoted(word)}."],
    )


def suggestions_for(
    before: str, word: str, after: str, corrector: Corrector, model: str | None, progress: Progress
) -> Sequence[Suggestion]:
    """Those of `candidates`, without the slips and workings, which take most of its time."""
    suggester = suggester_of(corrector, progress)
    place = _place(before, word, after)
    if not word.strip() or not suggester.lexicon.judges(word.replace(" ", "")):
        return []
    if model:
        return rescorer_of(corrector, model, progress).suggest([window(*place)], progress)[0]
    return suggester.suggest(word, neighbours(*place))


def _place(before: str, word: str, after: str) -> tuple[str, int, int]:
    """The whole text, and where the word starts and ends in it."""
    return before + word + after, len(before), len(before + word)


def quick_candidates(
    before: str, word: str, after: str, corrector: Corrector, model: str, progress: Progress
) -> Candidates:
    """The transformer's if it has read this place already, and else the n-gram's."""
    place = window(before + word + after, len(before), len(before + word))
    is_read = place in rescorer_of(corrector, model, progress).ranked
    return candidates(before, word, after, corrector, model if is_read else None, progress)


def usage_fix(before: str, words: str, after: str, key: str, _: Progress) -> Candidates:
    """The one row for some words that break a usage rule."""
    rule = RULES[key]
    fix = rule.fix(words)
    reason = rule.reason(words)
    left = re.split(r"\n\s*\n", before)[-1].split(" ")[-4:]
    right = re.split(r"\n\s*\n", after)[0].split(" ")[:4]
    corrected = Quote(readable(" ".join(left)), fix, readable(" ".join(right)))
    working: Working = [Heading(rule.title), reason, corrected, "A rule finds this slip, so it has no probability."]
    columns = [Column("Fix", Phrases.of([fix]), look="key"), Column("Reason", Phrases.of([reason]), look="wide")]
    return Candidates(words, workings=[working], fix=fix, columns=columns, working=working)


def rule_of(kind: int) -> str | None:
    """The key of the usage rule for a kind of problem, if it has one."""
    return KINDS[kind] if kind >= FIRST_RULE else None


def surroundings(text: str, start: int, end: int) -> tuple[str, str, str]:
    """Some text before a stretch, the stretch, and some text after it."""
    return text[max(start - SURROUNDINGS, 0) : start], text[start:end], text[end : end + SURROUNDINGS]


def candidates_call(
    around: tuple[str, str, str], rule: str | None, corrector: Corrector, model: str | None
) -> Call[Candidates]:
    """For a word in its `surroundings`, which may break a usage `rule`."""
    if rule:
        return Call(usage_fix, *around, rule).in_series()
    call = Call(candidates, *around, corrector, model).in_series(corrector, model)
    return call.with_draft(Call(quick_candidates, *around, corrector, model).in_series()) if model else call


def first_candidates(
    text: str,
    start: int,
    corrector: Corrector,
    model: str | None,
    scope: Scope,
    ignored: tuple[str, ...],
    progress: Progress,
) -> Candidates:
    """Those for the first problem of a text, from `start` on."""
    checked = check_text(text, corrector, scope, Earlier(), progress)
    prose = checked.prose
    findings = refined(checked, rescorer_of(corrector, model, progress), progress) if model else checked.findings
    found = without_ignored(findings, ignored).between(prose.in_text(start), len(prose.text))
    if not found.words:
        return candidates("", "", "", corrector, model, progress)
    around = surroundings(prose.text, found.starts.item(0), found.ends.item(0))
    rule = rule_of(found.kinds.item(0))
    return usage_fix(*around, rule, progress) if rule else candidates(*around, corrector, model, progress)


def _columns(suggestions: Sequence[Suggestion], slips: list[list[Edit]], factors: Sequence[str]) -> list[Column]:
    def factor(name: str) -> Column:
        values = np.array([getattr(each, name) for each in suggestions])
        return Column(name.title(), values, lambda value: number(value, 2), bar=True)

    return [
        Column("Word", Phrases.of([each.text for each in suggestions]), look="key"),
        Column("Slips", Phrases.of([", ".join(map(brief_slip, each)) or "none" for each in slips]), look="wide"),
        *map(factor, factors),
        Column("Posterior", np.array([each.posterior for each in suggestions]), "{:.1%}".format, bar=True),
    ]
