"""How the symbols of an alignment are shown."""


def visible(symbols: str) -> str:
    return symbols.replace(" ", "␣").replace("\t", "⇥")
