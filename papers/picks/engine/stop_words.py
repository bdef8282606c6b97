"""Words that say nothing of a paper's subject."""

from papers.search.folding import regular_stems

STOP_WORDS = frozenset(
    regular_stems("""
    about above across after again against all almost along already also although always am among an and
    another any are around as at be because become been before being below between beyond both but by can
    cannot could did do does done due during each eg either enough especially et etc even ever every for from
    further furthermore had has have having he hence her here his how however ie if in indeed instead into is
    it its itself just may me might more moreover most much must my namely neither nevertheless no nor not now
    of off often on once only onto or other otherwise our out over own per rather same several she should
    since so some still such than that the their them themselves then there thereby therefore these they this
    those though through throughout thus to together too toward towards under until up upon us use used using
    very via was we well were what when whenever where whereas whether which while who whose why will with
    within without would yet you your
    give let obtain prove
    address demonstrate existing finally introduce novel paper present propose proposed recent recently
    result show shown significantly specifically study work
    """)
)

# These count in the ranking, and in a pair such as "two qubit". Alone they would explain nothing to a reader.
FILLERS = frozenset(
    regular_stems("""
    one two three four five six seven eight nine ten hundred thousand million first second third last
    few many new make made take get put way thing
    """)
)
