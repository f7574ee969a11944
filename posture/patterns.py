"""Regular expressions that are compiled on first use, for the modules that `posture diff` always loads."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Once it is set, Python finds the attribute without coming here again.
        attribute = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, attribute)
        return attribute


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stand in for `re.compile`. Call the result's methods, since the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))
