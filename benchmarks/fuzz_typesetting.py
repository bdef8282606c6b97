"""Feeds the typesetter random TeX on a small stack and under a memory cap (Linux).

    python -m benchmarks.fuzz_typesetting --seconds 180 --seed 1

It stops at the first input that raises, is slow, or gives anything but safe, well-formed markup. If the
process dies instead, the same seed with --verbose prints each input before trying it.
"""

import argparse
import faulthandler
import random
import re
import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree.ElementTree import fromstring

import math_core

from papers.typesetting import split_authors, styles, typeset, typeset_name
from papers.typesetting.maths import Kind, kind_of, macros
from papers.typesetting.quantities import QUANTITIES

MEMORY = 1 << 30
STACK = 128 << 10
SLOW_SECONDS = 1

PIECES = [
    *"${}{}[]()^_&%#~`'\"<>|,.;:-=*/\\ \n\0\u202e\ud800αé√∑·!1xy", "$$", "``", "--", "**", "\\\\",
    "\\(", "\\)", "\\[", "\\]", "\\'", "\\,", "\\{", "\\langle ", "\\lvert ", "\\bra", "\\sum", "⟦",
    "{x}", "{}", " and ", "word ", "&lt;", "&#0;", "&#xd800;", "<script>", "</mi>",
    "https://example.org/", "www.", "@a.org", "javascript:", "\\left(", "\\right)", "\\href{https://a.b}",
    "{x2013}", "{99999em}", "{1e5}", "\\def", "\\newcommand", "#1", ".\n  A", "\\item", "\\verb|", "\\cite",
    *(f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("align", "cases", "array", "itemize")),
]  # fmt: skip
SAFE_TAG = re.compile(r"a|b|br|code|em|i|s|span|sub|sup|u|m(?!eta|ap|enu|ain|arq|ark)[a-z]+")


def command_names() -> list[str]:
    """math-core has no list of its commands, but their names are among the strings of its library."""
    library = next(Path(math_core.__file__).parent.glob("*.so")).read_bytes().decode("latin-1")
    runs = set(re.findall("[A-Za-z]{2,}", library))
    parts = {run[at : at + size] for run in runs for at in range(len(run)) for size in range(1, 20)}
    theirs = {name for name in parts if kind_of(name) is Kind.OTHER}
    ours = {*styles.WRAPPERS, *styles.SWITCHES, *styles.WITH_A_SETTING, *QUANTITIES, *macros.TEXT}
    return sorted(theirs | ours | {"alpha", "le", "mine", "int", "ss", "c", "AA", "arcsec", "cr"})


def random_source(rng: random.Random, commands: list[str]) -> str:
    def run(longest: int) -> str:
        return "".join(
            "\\" + rng.choice(commands) + rng.choice(["", " ", "{", "("])
            if rng.random() < 0.35
            else rng.choice(PIECES)
            for _ in range(rng.randint(1, longest))
        )

    shape = rng.random()
    if shape < 0.35:
        return run(40)
    if shape < 0.7:
        body = run(6)
        return f"${body}{'}' * (body.count('{') - body.count('}'))}$"
    unit, closer = run(3), rng.choice(["", "", "}", "]", ")", "\\right)", "{x}"])
    times = rng.choice([25, 55, 1990 // len(unit + closer)])
    return rng.choice(["${}$", "${}$", "{}"]).format(unit * times + "x" + closer * times)


def check(source: str) -> None:
    for links in (True, False):
        result = typeset(source, links=links)
        result.text.encode()
        for element in list(fromstring(f"<p>{result.html}</p>").iter())[1:]:
            assert SAFE_TAG.fullmatch(element.tag), element.tag
            assert not any(name in ("style", "id") or name.startswith("on") for name in element.attrib)
            assert element.get("href", "http:").lower().startswith(("http:", "https:"))
    "".join([typeset_name(source), *split_authors(source)]).encode()


def fuzz(seconds: float, seed: int, verbose: bool) -> None:
    rng = random.Random(seed)
    commands = command_names()
    deadline = time.monotonic() + seconds
    count, slowest = 0, 0.0
    while time.monotonic() < deadline:
        source = random_source(rng, commands)
        if verbose:
            print(ascii(source), flush=True)
        faulthandler.dump_traceback_later(10 * SLOW_SECONDS, exit=True)  # a stall never returns
        started = time.process_time()
        try:
            check(source)
            slowest = max(slowest, time.process_time() - started)
            assert slowest < SLOW_SECONDS, "slow"
        except BaseException:
            print(f"Failed on {source!a}")
            raise
        count += 1
    faulthandler.cancel_dump_traceback_later()
    print(f"{count:,} inputs from {len(commands)} commands passed, the slowest in {slowest * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    threading.stack_size(STACK)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(fuzz, options.seconds, options.seed, options.verbose).result()


if __name__ == "__main__":
    main()
