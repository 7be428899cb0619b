"""The recurrence at one cell, with its numbers put in."""

from nlpstudio.core.alignment.table import Alignment, Edit
from nlpstudio.ui.alignment.symbols import visible
from nlpstudio.ui.widgets.formula import Formula
from nlpstudio.ui.widgets.working import Block, Heading, Working
from nlpstudio.ui.wording import quoted


def explain_cell(alignment: Alignment, row: int, column: int) -> Working:
    title = Heading(f"Cell ({row}, {column})")
    if not (ways := alignment.ways_into(row, column)):
        return [title, "Turning nothing into nothing takes no edits. # marks the empty start.", Formula("D(0, 0) = 0")]
    source, target = "".join(alignment.source[:row]), "".join(alignment.target[:column])
    best = alignment.best_ways_into(row, column)
    blocks: list[Block] = [
        title,
        f"The least cost of turning {quoted(source) if source else 'nothing'} into "
        f"{quoted(target) if target else 'nothing'}. The last edit comes from one of the dashed cells.",
    ]
    for edit in ways:
        before = float(alignment.distances[edit.origin])
        total = "#result" if edit in best else "#total"
        values = {"i": edit.origin[0], "j": edit.origin[1], "before": before, "cost": edit.cost}
        blocks += [
            Heading(_describe(edit) + "  ✓" * (edit in best)),
            Formula(f"D(#i, #j) + #cost = #before + #cost = {total}", result=edit.total, total=edit.total, **values),
        ]
    totals = {"abcd"[place]: edit.total for place, edit in enumerate(ways)}
    listed = ", ".join(f"#{name}" for name in totals)
    return [
        *blocks,
        Heading("Take the cheapest" + (f": {len(best)} tie" if len(best) > 1 else "")),
        Formula(
            f"D(#i, #j) = min({listed}) = #result", i=row, j=column, result=alignment.distances[row, column], **totals
        ),
    ]


def _describe(edit: Edit) -> str:
    source, target = quoted(visible(edit.source)), quoted(visible(edit.target))
    return {
        "match": f"Keep {source}",
        "substitute": f"Substitute {target} for {source}",
        "transpose": f"Swap {source} to {target}",
        "delete": f"Delete {source}",
        "insert": f"Insert {target}",
    }[edit.kind]
