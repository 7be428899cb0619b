"""Skip-gram's training pairs, and the cosine of word vectors."""

from collections.abc import Sequence

import numpy as np

from nlpstudio.core.corpus.vocabulary import Vocabulary
from nlpstudio.core.embeddings.toy.frames import ToyText
from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.exercises.dice import Dice
from nlpstudio.core.exercises.question import Exercise, Part, Passage, Slip, Solution
from nlpstudio.core.wording import number, quoted
from nlpstudio.core.working import Formula, joined
from nlpstudio.model.embeddings.working import cosine_formula
from nlpstudio.model.exercises.topics.common import grid_of

_PHRASES = (
    ("my sister", "our old teacher", "that young pilot", "his friend"),
    ("found", "painted", "quickly sold", "never saw"),
    ("a boat", "two red kites", "some maps", "one small drum"),
    ("today", "last week", "near the river", "at home"),
)
_WORD_GROUPS = ("cat dog car", "tea milk road", "king queen stone", "ship boat song", "rain snow chair")


def draw_skip_gram(dice: Dice) -> Exercise:
    """From a sentence in which no word comes twice."""
    text = ToyText.of(" ".join(map(dice.pick, _PHRASES)))
    return skip_gram(text, dice.between(2, 3), dice.between(1, len(text.rows) - 2), dice.between(2, 4))


def skip_gram(text: ToyText, window: int, centre: int, skips: int) -> Exercise:
    """With `skips` of 0, it does not ask about num_skips."""
    places = range(len(text.rows))
    words = [text.word_at(place) for place in places]
    sizes = [len(text.context(place, window)) for place in places]

    def context(reach: int) -> list[str]:
        return [words[place] for place in text.context(centre, reach)]

    statement: Passage = [
        f"A skip-gram model trains on the sentence “{' '.join(words)}”, with skip_window = {window}.",
        "The window reaches that many words to each side of the centre word, and stops at the ends of the sentence. "
        "A pair is (centre word, context word).",
    ]
    listing = Part(
        f"List the context words of word {centre + 1}, {quoted(words[centre])}, from left to right.",
        Solution(" ".join(context(window))).minding(
            [Slip(" ".join(context(window // 2)), "skip_window counts the words on each side, not on both together.")]
            * (window > 1)
        ),
        "Take the words on both sides, but not the centre word itself.",
        ["The pairs are " + ", ".join(f"({words[centre]}, {word})" for word in context(window)) + "."],
    )
    total = Part(
        "How many pairs does the whole sentence give, if all are kept?",
        Solution(sum(sizes)).minding(
            [
                Slip(2 * window * len(words), "Words near the ends have fewer neighbours."),
                Slip(sum(sizes) // 2, "(a, b) and (b, a) are two pairs."),
            ]
        ),
        "Count the context words of each word in turn, and add them up.",
        [
            grid_of(["Centre", *words], ["Pairs", *sizes]),
            joined(sizes, "+", sum(sizes)),
        ],
    )
    kept = [min(size, skips) for size in sizes]
    sampled = Part(
        f"How many are kept with num_skips = {skips}, which keeps at most {skips} pairs for each centre word?",
        Solution(sum(kept)).minding([Slip(skips * len(words), "A word near an end has fewer pairs to draw from.")]),
        "Each centre word gives num_skips pairs, or all that it has if those are fewer.",
        [joined(kept, "+", sum(kept))],
    )
    return Exercise("Skip-gram pairs", statement, [listing, total, sampled] if skips else [listing, total])


def draw_cosine(dice: Dice) -> Exercise:
    """One word against two others, in three dimensions."""
    words = dice.pick(_WORD_GROUPS).split()
    rows: list[list[float]] = [[dice.pick([-2, -1, 1, 1, 2, 2, 3, 4]) for _ in range(3)] for _ in words]
    return cosine(words, rows)


def cosine(words: Sequence[str], rows: Sequence[Sequence[float]]) -> Exercise:
    """The first word against each of the others."""
    vectors = WordVectors(Vocabulary(list(words)), np.array(rows, np.float64))
    found = vectors.measure(vectors.matrix[0], np.arange(len(words)))

    def length(name: str, row: int) -> list[Formula]:
        size = found.lengths.item(row)
        square = round(size**2, 9)
        return [
            joined(rows[row], "+", square, lead=f"|{name}|^2 = ", term="(#a)^2", bold=False),
            Formula(f"|{name}| = √#square = #size", square=square, size=size),
        ]

    def part(other: int) -> Part:
        dot = round(found.dots.item(other), 12)
        lengths = found.length * found.lengths.item(other)
        slips = [
            Slip(dot, "That is the dot product. Divide it by the two lengths."),
            Slip(dot / (lengths**2 or 1), "The square roots are missing from the lengths."),
        ]
        products = list(zip(rows[0], rows[other], strict=True))
        return Part(
            f"What is the cosine similarity of {quoted(words[0])} and {quoted(words[other])}?",
            Solution(round(found.cosines.item(other), 12)).minding(slips),
            "Divide the dot product by the product of the lengths. A length is the root of a sum of squares.",
            [
                joined(products, "+", dot, lead="u · v = ", term="(#a)(#b)", bold=False),
                *length("u", 0),
                *length("v", other),
                cosine_formula(found, other),
            ],
        )

    headings = ["Word", *(f"Dimension {place + 1}" for place in range(len(rows[0])))]
    table = grid_of(headings, *([word, *map(number, row)] for word, row in zip(words, rows, strict=True)))
    return Exercise(
        "Cosine similarity", ["These words have these vectors.", table], list(map(part, range(1, len(words))))
    )
