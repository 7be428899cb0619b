"""nlpstudio align"""

from argparse import ArgumentParser, Namespace

from nlpstudio.cli.report import Report, table
from nlpstudio.core.alignment.costs import UniformCosts
from nlpstudio.core.alignment.table import GAP, MARKS, align


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    for edit in ("substitution", "insertion", "deletion"):
        parser.add_argument(f"--{edit}", type=float, default=1, metavar="COST", help="default: 1")
    parser.add_argument(
        "--transposition",
        type=float,
        metavar="COST",
        help="allow swapping neighbours, which are then not edited again (restricted Damerau-Levenshtein)",
    )


def run(arguments: Namespace) -> Report:
    costs = UniformCosts(arguments.insertion, arguments.deletion, arguments.substitution, arguments.transposition)
    alignment = align(arguments.source, arguments.target, costs)
    edits = alignment.edits
    operations = [
        {"operation": edit.kind, "source": edit.source, "target": edit.target, "cost": _plain(edit.cost)}
        for edit in edits
    ]
    rows = [
        ["Source", *(edit.source or GAP for edit in edits)],
        ["Target", *(edit.target or GAP for edit in edits)],
        ["Edit", *(MARKS[edit.kind] for edit in edits)],
    ]
    distance = _plain(alignment.distance)
    return Report(
        {"distance": distance, "operations": operations, "variant": costs.name},
        f"{costs.name} distance: {distance}\n\n{table(rows, '<' * len(rows[0]))}",
    )


def _plain(cost: float) -> float:
    cost = round(cost, 9)
    return int(cost) if cost.is_integer() else cost
