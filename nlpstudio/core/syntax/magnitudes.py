"""Writing probabilities and counts that are known by their logs, and may be beyond a float."""

import math


def decimal_parts(log: float, digits: int) -> tuple[float, int]:
    """m and e, with m × 10^e the number whose natural log is given and m rounded to some digits."""
    exponent = math.floor(log / math.log(10))
    mantissa = round(math.exp(log - exponent * math.log(10)), digits - 1)
    return (1.0, exponent + 1) if mantissa >= 10 else (mantissa, exponent)


def from_log(log: float, digits: int = 4) -> str:
    """Such as 0.0125 or 1.25e-400."""
    if log == -math.inf:
        return "0"
    mantissa, exponent = decimal_parts(log, digits)
    return f"{mantissa * 10**exponent:.{digits}g}" if -4 < exponent < digits else f"{mantissa:g}e{exponent}"
