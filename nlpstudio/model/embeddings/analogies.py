"""a is to b as c is to what? The answer by arithmetic."""

from dataclasses import dataclass

import numpy as np

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.embeddings.relations import Analogy, solve_analogy
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import quoted
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.embeddings.examples import examples_of, typed_or
from nlpstudio.model.embeddings.words import WordsResult, one_word
from nlpstudio.model.embeddings.working import decimals

_ANSWERS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Answers(WordsResult):
    """Its things are the answers, then a, b and c, then the point b − a + c."""

    analogy: Analogy
    given: list[str]
    answers: list[str]
    barred: str | None  # the very nearest word, if it is one of the three and so may not answer

    def has(self, thing: int) -> bool:
        return 0 <= thing < len(self.answers) + 4

    def words_of(self, thing: int) -> list[str]:
        return [*self.answers, *self.given][thing : thing + 1]

    def working_for(self, thing: int) -> Working:
        a, b, c = self.given
        method: Working = [
            Formula("t = b − a + c = #b − #a + #c", a=a, b=b, c=c),
            f"The arrow from {quoted(a)} to {quoted(b)} is laid down again from {quoted(c)}, with every vector scaled "
            "to length 1. The words nearest to its tip t are the answers.",
        ]
        if thing >= len(self.answers):
            return [Heading("The analogy"), *method]
        with_a, with_b, with_c = self.analogy.terms[thing].tolist()
        working: Working = [
            Heading(f"{quoted(self.answers[thing])}, answer {thing + 1}"),
            *method,
            Formula(
                r"cos(v, t) = \frac{v · b − v · a + v · c}{|t|} = \frac{#b − #a + #c}{#t} = #result",
                a=with_a,
                b=with_b,
                c=with_c,
                t=self.analogy.answers.length,
                result=float(self.analogy.answers.cosines[thing]),
            ),
            f"So a good answer is like {quoted(b)} and {quoted(c)}, and unlike {quoted(a)}.",
        ]
        if self.barred is None:
            return working
        return [
            *working,
            f"The very nearest word is {quoted(self.barred)}. That is usual, so the three given words are left out.",
        ]


def answer_analogy(
    vectors: WordVectors, typed: tuple[str | None, ...], allow_given: bool, progress: Progress
) -> Answers:
    """An example stands in for each of the three words that is not typed."""
    three = typed_or(typed, examples_of(vectors, progress).analogy)
    a, b, c = (one_word(vectors, each, "Type three words.") for each in three)
    analogy = solve_analogy(vectors, a, b, c, _ANSWERS, allow_given=allow_given)
    given = vectors.words(np.array([a, b, c]))
    answers = vectors.words(analogy.answers.ids)
    if not answers:
        raise StudioError("These vectors have no other word to answer with.")
    nearest = vectors.vocabulary.words[analogy.unrestricted]
    barred = nearest if nearest in given and not allow_given else None
    columns = Column("Answer", Phrases.of(answers)), Column("Cosine", analogy.answers.cosines, decimals, bar=True)
    return Answers(analogy, given, answers, barred, columns=columns, figures={"answer": answers[0]}).starting_at(0)
