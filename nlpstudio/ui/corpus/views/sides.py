"""The texts that the views compare. A lookup names one, so that a workspace can store where it looked."""

from collections.abc import Callable
from functools import partial

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.errors import StudioError
from nlpstudio.ui.corpus.views.view import COMPARED, KEYWORDS_A, KEYWORDS_B, Inputs
from nlpstudio.ui.workspace import Workspace


def text_on(side: str, inputs: Inputs, workspace: Workspace) -> Callable[[], Corpus]:
    """To call on a worker."""
    if side in (KEYWORDS_A, KEYWORDS_B):
        pair = keyword_pair(inputs, workspace)
        return lambda: pair()[side == KEYWORDS_B]
    return (inputs.other if side == COMPARED and inputs.other else inputs.portion).corpus


def keyword_pair(inputs: Inputs, workspace: Workspace) -> Callable[[], tuple[Corpus, Corpus]]:
    """With nothing chosen to compare with: a subset against the rest, or else the best pair on offer."""
    whole, *subsets = workspace.portions
    target, reference = inputs.portion, inputs.other
    if not reference and target.subset:
        reference = whole
    elif not reference and subsets:
        target, reference = subsets[0], subsets[1] if len(subsets) > 1 else whole
    return partial(_apart, target, reference or workspace.previous)


def _apart(first: Portion, second: Portion | None) -> tuple[Corpus, Corpus]:
    """The test takes the two as independent, so the larger gives up the documents that they share."""
    if not second:
        raise StudioError("Keywords need two texts. Make a subset, or open another corpus and compare with this one.")
    target, reference = first.corpus(), second.corpus()
    if reference.size >= target.size:
        return target, reference.without(target, f"the rest of {reference.name}")
    return target.without(reference, f"the rest of {target.name}"), reference
