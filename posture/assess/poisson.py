"""How high a rate can be, given how few events were seen."""

import math
from functools import cache

_TAIL = 0.05


@cache
def upper_limit(events: int) -> float:
    """The one-sided 95% upper limit of a Poisson mean: 2.996 for no events."""
    if events == 0:
        return -math.log(_TAIL)
    low, high = float(events), events + 3 * math.sqrt(events) + 5
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_of_at_most(events, middle) > _TAIL else (low, middle)
    return high


def _chance_of_at_most(events: int, mean: float) -> float:
    # The mean is above `events`, so the terms shrink from there down, and soon stop mattering.
    term = total = math.exp(events * math.log(mean) - mean - math.lgamma(events + 1))
    for count in range(events, 0, -1):
        term *= count / mean
        total += term
        if term <= total * 1e-17:
            break
    return total
