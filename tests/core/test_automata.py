import re
import tomllib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource
from nlpstudio.core.syntax.automata import MAX_INPUT, MAX_STATES, build_machine
from nlpstudio.core.syntax.automata_layout import lay_out
from nlpstudio.core.syntax.automata_run import MOST_OUTPUTS, run_machine

EXAMPLES = tomllib.loads(resource("syntax/automata.toml").read_text(encoding="utf-8"))


def example(key):
    state = EXAMPLES[key]["state"]
    return build_machine(state["arcs"], state["start"], state["final"], by_words=state["unit"] == "words")


@pytest.mark.parametrize("plural", "cat/s fox/es kiss/es church/es bush/es month/s boy/s cit/ies agenc/ies".split())
def test_plurals(plural):
    stem, ending = plural.split("/")
    assert run_machine(example("plural"), stem + "y" * (ending == "ies") + "+PL").outputs == [stem + ending]


@pytest.mark.parametrize(
    ("key", "pattern", "pieces"),
    [
        ("haha", r"(ha)+!", ["ha", "h", "!"]),
        ("ing", r"[a-z]*ing", ["i", "ing", "n", "g"]),
        ("number", r"[+-]?\d+(\.\d+)?", ["-", "1", "0", "."]),
        (
            "noun-phrase",
            r"((The )?(old |light )*(light )+by )*(The )?(old |light )*(light )+",
            ["The ", "old ", "light ", "by "],
        ),
    ],
)
@given(st.data())
def test_recognisers_agree_with_regular_expressions(key, pattern, pieces, data):
    text = "".join(data.draw(st.lists(st.sampled_from(pieces), max_size=6)))
    assert run_machine(example(key), text).accepted == bool(re.fullmatch(pattern, text))


def outputs_by_search(rows, state, text, idle=frozenset()):
    """Try every path, one at a time. No ε move writes, so there is no need to go round a loop of them."""
    found = {""} if state == "2" and not text else set()
    for origin, reads, writes, target in rows:
        if origin == state and not reads and target not in idle:
            found |= outputs_by_search(rows, target, text, idle | {state})
        elif origin == state and reads == text[:1] != "":
            found |= {writes.replace("=", reads) + rest for rest in outputs_by_search(rows, target, text[1:])}
    return found


states = st.sampled_from("012")
arcs = st.tuples(states, st.sampled_from(["a", "b", ""]), st.sampled_from(["", "=", "x"]), states)


@given(st.lists(arcs, max_size=6), st.text("ab", max_size=2))
def test_the_table_finds_what_a_search_does(rows, text):
    rows = [("0", "z", "", "2"), *((a, reads, writes * bool(reads), b) for a, reads, writes, b in rows)]
    run = run_machine(build_machine(rows, "0", "2"), text)
    assert set(run.outputs) == outputs_by_search(rows, "0", text)
    if run.accepted:
        assert (run.path()[0], run.path()[-1]) == ((0, 0, ""), (1, len(text), run.outputs[0]))


def test_ambiguity_and_determinism():
    assert run_machine(example("analysis"), "walks").outputs == ["walk+N+PL", "walk+V+3SG"]
    assert example("haha").choice() is None
    assert example("ing").choice() == "“q0” has more than one arc for “i”"


def test_notation():
    rows = [[" s ", "a,b", "\\=", "s"], ["s", "␣", "_", "s"], ["s", ", \\ε", "ε", "s"], ["s", "<other>", "= =", "s"]]
    machine = build_machine([*rows, [""] * 4, ["s", "", "", ""]], "", "s, t")
    assert run_machine(machine, "ab ,εe\u0301").outputs == ["==_éé"]
    assert machine.warnings == [
        "Row 6 is left out until it has both its states.",
        "The final state “t” is not in the table.",
    ]


def test_a_loop_that_writes_without_reading_ends():
    run = run_machine(build_machine([["s", "", "x", "s"]], "s", "s"), "")
    assert run.is_cut_short
    assert run.outputs == ["x" * count for count in range(MOST_OUTPUTS)]


@pytest.mark.parametrize(
    ("rows", "start", "text", "message"),
    [
        ([], "", "", "empty"),
        ([["a", "x", "", "b"]], "c", "", "start state “c”"),
        ([["a", "x", "", "b"], ["a", "z-a", "", "b"]], "a", "", "Row 2"),
        ([[str(n), "x", "", str(n + 1)] for n in range(MAX_STATES)], "0", "", "up to"),
        ([["a", "x", "", "b"]], "a", "x" * (MAX_INPUT + 1), "limit"),
    ],
)
def test_errors_name_their_cause(rows, start, text, message):
    with pytest.raises(StudioError, match=message):
        run_machine(build_machine(rows, start, "b"), text)


junk = st.text("ab-,\\=ε␣ (*", max_size=4)


@given(st.lists(st.tuples(states | junk, junk, junk, states), max_size=6), junk, junk, st.booleans())
def test_any_table_is_run_and_drawn_or_refused(rows, finals, text, by_words):
    with suppress(StudioError):
        machine = build_machine(rows, "", finals, by_words=by_words)
        assert len(run_machine(machine, text).columns) == len(machine.symbols(text)) + 1
        assert np.isfinite(lay_out(machine).bounds()).all()


@pytest.mark.parametrize("key", EXAMPLES)
def test_no_arc_of_an_example_crosses_a_state(key):
    layout = lay_out(example(key))
    assert min(np.abs(edge.curve[:, None] - layout.centres).min() for edge in layout.edges) > 0.99 * layout.radius
