"""The costs that the window and the command offer by name."""

from nlpstudio.core.alignment.costs import Costs, UniformCosts
from nlpstudio.core.alignment.keyboard import KeyboardCosts

UNIFORM = {
    "levenshtein": UniformCosts(),
    "substitution-2": UniformCosts(substitution=2),
    "transpositions": UniformCosts(transposition=1),
}
FOR_CHARACTERS = ("keyboard", "spelling")


def preset_costs(name: str) -> Costs:
    """The spelling channel is read on first use."""
    if name == "spelling":
        from nlpstudio.core.spelling.channel import english_channel  # which builds on this package

        return english_channel()
    return KeyboardCosts() if name == "keyboard" else UNIFORM[name]


def variant(costs: Costs) -> str:
    return costs.name if isinstance(costs, UniformCosts | KeyboardCosts) else "Spelling channel"
