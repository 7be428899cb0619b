"""Scores on files of rated word pairs and of analogies, with how much of each file the vectors cover."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.arrays import Flags, Floats, Ints
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.vocabulary import ABSENT, numbered
from nlpstudio.core.embeddings.evaluation import PairScores, QuestionScores, score_pairs, score_questions
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.embeddings.yardsticks import Questions, RatedPairs, parse_yardstick
from nlpstudio.core.files import resource
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, quoted
from nlpstudio.core.working import Block, Formula, Heading, Working
from nlpstudio.model.embeddings.words import WordsResult
from nlpstudio.model.embeddings.working import decimals, explain_pair

BUNDLED = {"Example analogies": "analogies.txt", "Example pairs (model-labelled)": "pairs.tsv"}


@dataclass(frozen=True, eq=False, repr=False)
class ScoredPairs(WordsResult):
    """A row is a pair."""

    vectors: WordVectors
    words: list[list[str]]
    ratings: Floats
    scores: PairScores

    def words_of(self, thing: int) -> list[str]:
        return self.words[thing]

    def working_for(self, thing: int) -> Working:
        scores = self.scores
        if not scores.covered[thing]:
            return [_left_out(self.words[thing], scores.ids[thing]), *self.working]
        return [
            *explain_pair(self.vectors, *scores.ids[thing].tolist()),
            f"Of {scores.covered.sum():,} pairs, it ranks {number(scores.rating_ranks[thing])} by rating "
            f"and {number(scores.cosine_ranks[thing])} by cosine.",
            *self.working,
        ]


@dataclass(frozen=True, eq=False)
class Sections:
    """How many questions each section has, how many are covered, and how many are answered rightly."""

    names: list[str]
    asked: Ints
    covered: Ints
    right: Ints


@dataclass(frozen=True, eq=False, repr=False)
class ScoredQuestions(WordsResult):
    """A row is a question. As things, the sections come after the rows."""

    vectors: WordVectors
    words: list[list[str]]
    answers: list[str]
    scores: QuestionScores
    sections: Sections

    def has(self, thing: int) -> bool:
        return 0 <= thing < len(self.words) + len(self.sections.names)

    def words_of(self, thing: int) -> list[str]:
        return self.words[thing] if thing < len(self.words) else []

    def working_for(self, thing: int) -> Working:
        is_question = thing < len(self.words)
        own = self._explain_question(thing) if is_question else self._explain_section(thing - len(self.words))
        return [*own, *self.working]

    def _explain_section(self, section: int) -> Working:
        sections = self.sections
        uncovered = int(sections.asked[section] - sections.covered[section])
        return [
            *_accuracy(quoted(sections.names[section]), sections.right.item(section), sections.covered.item(section)),
            f"{counted(uncovered, 'question')} here had a word with no vector.",
        ]

    def _explain_question(self, row: int) -> Working:
        ids = self.scores.ids[row]
        if not self.answers[row]:
            return [_left_out(self.words[row], ids)]
        a, b, c, d = self.words[row]
        target = np.array([-1, 1, 1]) @ self.vectors.units(ids[:3])
        found = self.vectors.measure(target, np.array([self.scores.answers[row], ids[3]]))
        cosines = dict(zip((self.answers[row], d), found.cosines.tolist(), strict=True))
        return [
            Heading("Right" if self.scores.right[row] else f"Wrong: it should be {quoted(d)}"),
            Formula("t = #b − #a + #c", a=a, b=b, c=c),
            *(Formula("cos(t, #word) = #result", word=word, result=cosine) for word, cosine in cosines.items()),
        ]


def score_file(vectors: WordVectors, name: str, text: str | None, first_words: int, progress: Progress) -> WordsResult:
    """Without a `text`, the file is one of the `BUNDLED`. Analogies are among the `first_words`, or all for 0."""
    if text is None:
        text = resource(f"embeddings/{BUNDLED[name]}").read_text(encoding="utf-8")
    found = parse_yardstick(name, text)
    if isinstance(found, RatedPairs):
        return _scored_pairs(vectors, found)
    return _scored_questions(vectors, found, first_words or None, progress)


def _scored_pairs(vectors: WordVectors, pairs: RatedPairs) -> ScoredPairs:
    scores = score_pairs(vectors, pairs)
    ratings = np.array(pairs.ratings)
    covariance, of_ratings, of_cosines = scores.spearman_terms
    working: Working = [
        Heading("Rank correlation"),
        "The pairs are ranked by their ratings r and by their cosines c. Spearman's ρ is 1 if the orders agree, and "
        "0 if they are unrelated.",
        Formula(
            r"ρ = \frac{cov(r, c)}{σ_r σ_c} = \frac{#cov}{#r × #c} = #result",
            cov=covariance,
            r=of_ratings,
            c=of_cosines,
            result=scores.spearman,
        ),
        *_explain_coverage(scores.covered, "pair", pairs.skipped),
    ]
    columns = (
        Column("Word", Phrases.of([pair[0] for pair in pairs.words]), look="wide"),
        Column("With", Phrases.of([pair[1] for pair in pairs.words]), look="wide"),
        Column("Rating", ratings, number, bar=True),
        Column("Cosine", scores.cosines, decimals),
    )
    figures = {"score": f"Spearman's ρ {decimals(scores.spearman)}", "coverage": _coverage(scores.covered, "pair")}
    return ScoredPairs(vectors, pairs.words, ratings, scores, columns=columns, figures=figures, working=working)


def _scored_questions(
    vectors: WordVectors, questions: Questions, first_words: int | None, progress: Progress
) -> ScoredQuestions:
    scores = score_questions(vectors, questions, first_words, progress)
    words = questions.words
    names, section_of = numbered(questions.sections)
    sections = Sections(
        list(names.words),
        np.bincount(section_of),
        np.bincount(section_of[scores.covered], minlength=len(names)),
        np.bincount(section_of[scores.right], minlength=len(names)),
    )
    answers = ["" if each == ABSENT else vectors.vocabulary.words[each] for each in scores.answers.tolist()]
    marks = np.select([scores.right, scores.answers != ABSENT], ["right", "wrong"], "not covered").tolist()
    working: Working = [
        *_accuracy("All the questions", int(scores.right.sum()), int(scores.covered.sum())),
        "For a is to b as c is to d, the answer is the word nearest to b − a + c, other than those three. "
        "Only d is right, in any letter case.",
        *_explain_coverage(scores.covered, "question", questions.skipped),
    ]
    columns = (
        Column("Question", Phrases.of([f"{a} : {b} :: {c} : ?" for a, b, c, _ in words]), look="wide"),
        Column("Expected", Phrases.of([each[3] for each in words])),
        Column("Answer", Phrases.of(answers)),
        Column("Mark", Phrases.of(marks)),
        Column("Section", Phrases(names, (section_of,))),
    )
    figures = {
        "score": f"Accuracy {scores.accuracy:.1%}" if scores.covered.any() else "No score",
        "coverage": _coverage(scores.covered, "question"),
    }
    return ScoredQuestions(vectors, words, answers, scores, sections, columns=columns, figures=figures, working=working)


def _accuracy(title: str, right: int, covered: int) -> Working:
    share = right / covered if covered else np.nan
    return [Heading(title), Formula(r"accuracy = \frac{#right}{#of} = #result", right=right, of=covered, result=share)]


def _coverage(covered: Flags, noun: str) -> str:
    return f"coverage {covered.mean():.0%}, {covered.sum():,} of {counted(len(covered), noun)}"


def _explain_coverage(covered: Flags, noun: str, skipped: list[int]) -> Working:
    known = int(covered.sum())
    size = len(covered)
    blocks: list[Block] = [
        Heading("Coverage"),
        Formula(r"coverage = \frac{#known}{#all} = #result", known=known, all=size, result=known / size),
        f"A {noun} with a word that has no vector is left out of the score. "
        "So compare two scores only if their coverage is similar.",
    ]
    if skipped:
        lines = ", ".join(map(str, skipped[:5])) + (", …" if len(skipped) > 5 else "")
        blocks.append(f"{counted(len(skipped), 'line')} of the file held no {noun}: {lines}.")
    return blocks


def _left_out(words: list[str], ids: Ints) -> Heading:
    missing = [quoted(word) for word, each in zip(words, ids.tolist(), strict=True) if each == ABSENT]
    return Heading(f"Left out: no vector for {', '.join(missing)}" if missing else "There is no other word to answer")
