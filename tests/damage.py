"""Damaging bytes and values, for the tests of whatever reads them."""

import numpy as np

ODD_VALUES = [None, True, -1, 0, 2**40, 1e308, float("nan"), "", "x", "\ud800", b"\xff", [], [[]], {}, {"x": 1}]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        scraps = [
            b"",
            rng.randbytes(1),
            bytes([rng.choice(b'"(){}[]<>,:\t\n\r#/_-0')]),
            data[rng.randrange(at + 1) : at],
        ]
        data[at : at + rng.choice([0, 1, 1, 1, 5, len(data)])] = rng.choice(scraps)
    return bytes(data)


def altered(value, rng):
    """A copy with one thing in it changed, dropped or doubled."""
    if rng.random() < 0.07 or not hasattr(value, "__len__") or not len(value):
        return rng.choice(ODD_VALUES)
    if isinstance(value, np.ndarray):
        changed = value.copy()
        odd = [-1, 0, 1, 2, len(value), 2**31 - 1] + [np.nan, np.inf] * (value.dtype.kind == "f")
        changed.flat[rng.randrange(value.size)] = np.array(rng.choice(odd)).astype(value.dtype)
        return rng.choice([changed] * 4 + [value[1:], value[::-1].copy(), value.astype(np.int8), value[None]])
    if isinstance(value, bytes | memoryview):
        return damaged(bytes(value), rng)
    if isinstance(value, str):
        return damaged(value.encode(), rng).decode(errors="replace")
    copy = dict(value) if isinstance(value, dict) else list(value)
    place, luck = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy))), rng.random()
    if luck < 0.1:
        del copy[place]
    elif luck < 0.2 and isinstance(copy, list):
        copy.append(copy[place])
    else:
        copy[place] = altered(copy[place], rng)
    return copy
