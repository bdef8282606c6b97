from collections.abc import Sequence

NAMES_SHOWN = 3


def byline(names: Sequence[str]) -> str:
    if len(names) > NAMES_SHOWN:
        return f"{', '.join(names[:NAMES_SHOWN])} et al. (+{len(names) - NAMES_SHOWN:,} more)"
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]}"
    return "".join(names)
