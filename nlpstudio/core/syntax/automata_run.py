"""Running a machine on all of its paths at once: a table of states by positions in the input."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.syntax.automata import Arc, Machine

MOST_OUTPUTS = 12  # of a cell: a loop of ε moves that writes would give infinitely many
_LONGEST_OUTPUT = 2000


class Way(NamedTuple):
    """A back-pointer: the arc, and the position and output that it was taken from."""

    arc: Arc
    position: int
    output: str


Column = dict[int, dict[str, list[Way]]]  # by state that is reached, and by what has been written on the way


@dataclass(frozen=True, eq=False)
class Run:
    machine: Machine
    symbols: Sequence[str]
    columns: Sequence[Column]  # after each number of symbols, from none
    is_cut_short: bool  # whether some outputs were left out

    @cached_property
    def outputs(self) -> list[str]:
        """Of the accepting paths. A machine that only accepts has one, which is empty."""
        last = self.columns[-1]
        return list(dict.fromkeys(output for state in last if state in self.machine.finals for output in last[state]))

    @property
    def accepted(self) -> bool:
        return bool(self.outputs)

    @property
    def furthest(self) -> int:
        """How many symbols some path has read."""
        return sum(map(bool, self.columns)) - 1

    def path(self) -> list[tuple[int, int, str]]:
        """The states, positions and outputs of an accepting path, if there is one."""
        if not self.accepted:
            return []
        state = next(state for state in self.columns[-1] if state in self.machine.finals)
        path = [(state, len(self.symbols), next(iter(self.columns[-1][state])))]
        while path[-1] != (0, 0, ""):
            state, position, output = path[-1]
            way = self.columns[position][state][output][0]  # the first to arrive, so never round a loop
            path.append((way.arc.origin, way.position, way.output))
        return path[::-1]


def run_machine(machine: Machine, text: str, progress: Progress = silent) -> Run:
    symbols, columns, is_cut_short = machine.symbols(text), [Column({0: {"": []}})], False
    free = [[arc for arc in arcs if arc.is_free] for arcs in machine.leaving]
    waiting = deque([(0, "")])

    def take(way: Way, symbol: str) -> None:
        nonlocal is_cut_short
        written = [way.output, *(symbol if each is None else each for each in way.arc.writes)]
        output, cell = machine.joint.join(filter(None, written)), columns[-1].setdefault(way.arc.target, {})
        if len(output) > _LONGEST_OUTPUT:
            output, is_cut_short = output[:_LONGEST_OUTPUT] + "…", True
        if output in cell:
            cell[output].append(way)
        elif len(cell) < MOST_OUTPUTS:
            cell[output] = [way]
            waiting.append((way.arc.target, output))
        else:
            is_cut_short = True

    for position in range(len(symbols) + 1):
        progress(position / (len(symbols) + 1), "Running the machine")
        if position:
            columns.append({})
            for state, outputs in columns[-2].items():
                for arc in machine.arcs_reading(state, symbols[position - 1]):
                    for output in outputs:
                        take(Way(arc, position - 1, output), symbols[position - 1])
        while waiting:
            state, output = waiting.popleft()
            for arc in free[state]:
                take(Way(arc, position, output), "")
    return Run(machine, symbols, columns, is_cut_short)
