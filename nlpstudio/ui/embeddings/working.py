"""The working behind a similarity."""

import math

from nlpstudio.ui.embeddings.jobs import Nearby
from nlpstudio.ui.widgets.formula import Formula
from nlpstudio.ui.widgets.working import Heading, Working
from nlpstudio.ui.wording import counted, quoted


def explain_neighbour(nearby: Nearby, place: int) -> Working:
    found, settings, matrix = nearby.neighbourhood, nearby.trained.settings, nearby.trained.vectors.matrix
    cosine = float(found.cosines[place])
    vectors = [
        Formula(
            f"{name} = (#a, #b{', …' * (settings.dimensions > 2)})",
            a=round(float(row[0]), 3),
            b=round(float(row[1]), 3),
        )
        for name, row in (("u", matrix[found.ids[0]]), ("v", matrix[found.ids[place]]))
    ]
    return [
        Heading(f"{quoted(nearby.words[0])} and {quoted(nearby.words[place])}"),
        f"Each word is a vector of {settings.dimensions} numbers.",
        *vectors,
        Formula(
            r"cos θ = \frac{u · v}{|u| |v|} = \frac{#dot}{#u × #v} = #result",
            dot=float(found.dots[place]),
            u=float(found.lengths[0]),
            v=float(found.lengths[place]),
            result=cosine,
        ),
        f"They are {math.degrees(math.acos(min(max(cosine, -1), 1))):.0f}° apart.",
        Heading("Why they are close"),
        f"Skip-gram moves a word's vector u towards the context vectors c of words up to {settings.window} places "
        f"away, and away from those of {counted(settings.negatives, 'random word')} n. It raises",
        Formula("log σ(u · c) + Σ_n log σ(−u · n)"),
        "So words that keep the same company end up with like vectors.",
    ]
