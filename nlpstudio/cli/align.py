"""nlpstudio align"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace

from nlpstudio.cli.report import Report, table
from nlpstudio.core.alignment.costs import Costs, UniformCosts
from nlpstudio.core.alignment.paths import EXACT_UP_TO, best_paths, count_text
from nlpstudio.core.alignment.presets import FOR_CHARACTERS, UNIFORM, preset_costs, variant
from nlpstudio.core.alignment.table import GAP, MARKS, align
from nlpstudio.core.alignment.words import align_words
from nlpstudio.core.errors import StudioError

_EDITS = "substitution", "insertion", "deletion", "transposition"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("--costs", choices=[*UNIFORM, *FOR_CHARACTERS], default="levenshtein", help="a preset")
    for edit in _EDITS[:-1]:
        parser.add_argument(f"--{edit}", type=float, metavar="COST", help="default: the preset's")
    parser.add_argument(
        "--transposition",
        type=float,
        metavar="COST",
        help="allow swapping neighbours, which are then not edited again (restricted Damerau-Levenshtein)",
    )
    parser.add_argument("--words", action="store_true", help="align words, and give the word error rate of TARGET")
    parser.add_argument("--fold", action="store_true", help="with --words: ignore case and punctuation")
    parser.add_argument("--alignment", type=int, default=1, metavar="N", help="show the Nth of the best alignments")


def run(arguments: Namespace) -> Report:
    costs, sides = _costs(arguments), (arguments.source, arguments.target)
    alignment, errors = (
        align_words(*sides, costs, folded=arguments.fold) if arguments.words else (align(*sides, costs), None)
    )
    paths = best_paths(alignment)
    if not 1 <= arguments.alignment <= paths.listed:
        raise StudioError(f"--alignment must be from 1 to {paths.listed:,} here.")
    edits = paths.path(arguments.alignment - 1)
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
    count = paths.count if paths.count < EXACT_UP_TO else count_text(paths.count)
    data = {"distance": distance, "operations": operations, "variant": variant(costs), "alignments": count}
    notes = [f"best alignment {arguments.alignment:,} of {count_text(paths.count)}"] * (paths.count > 1)
    if errors:
        data |= {"word_error_rate": errors.rate, "word_errors": asdict(errors)}
        notes.insert(0, "word error rate " + ("undefined" if errors.rate is None else f"{errors.rate:.1%}"))
    headline = "; ".join([f"{variant(costs)} distance: {distance}", *notes])
    return Report(data, f"{headline}\n\n{table(rows, '<' * len(rows[0]))}")


def _costs(arguments: Namespace) -> Costs:
    given = {edit: cost for edit in _EDITS if (cost := getattr(arguments, edit)) is not None}
    if arguments.fold and not arguments.words:
        raise StudioError("--fold needs --words.")
    if arguments.costs in FOR_CHARACTERS and (given or arguments.words):
        raise StudioError(f"--costs {arguments.costs} does not go with --{next(iter(given), 'words')}.")
    costs = preset_costs(arguments.costs)
    return replace(costs, **given) if isinstance(costs, UniformCosts) else costs


def _plain(cost: float) -> float:
    cost = round(cost, 9)
    return int(cost) if cost.is_integer() else cost
