"""Plurals that no ending gives away.

Those that are also another word are left out: data, media, moduli, quanta, bases, axes, leaves, the verbs
analyses and diagnoses, GPS, and EVs, whose singular is a unit.
"""

import re


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


# These also end longer words: subhaloes, bispectra, kilonovae.
_ENDINGS = _pairs("""
    automata:automaton equilibria:equilibrium haloes:halo hedra:hedron helices:helix
    matrices:matrix novae:nova nuclei:nucleus sheaves:sheaf spectra:spectrum theses:thesis viruses:virus
    vortices:vortex
""")
_WORDS = _pairs("""
    aliases:alias ancillae:ancilla annuli:annulus antennae:antenna appendices:appendix atlases:atlas
    bonuses:bonus buses:bus calculi:calculus charmonia:charmonium continua:continuum corpora:corpus
    cortices:cortex crises:crisis criteria:criterion curricula:curriculum echoes:echo
    extrema:extremum focuses:focus formulae:formula halves:half indices:index loci:locus maxima:maximum
    metastases:metastasis minima:minimum momenta:momentum nebulae:nebula optima:optimum phenomena:phenomenon
    plateaux:plateau premia:premium quarkonia:quarkonium radii:radius simplices:simplex stimuli:stimulus
    strata:stratum tori:torus vacua:vacuum zeroes:zero
""")
# A word of three letters keeps its "s", for the sake of gas, RMS and CMS.
_ACRONYMS = "bh gw jj lm nn qd ui vm"
_WORDS |= {f"{acronym}s": acronym for acronym in _ACRONYMS.split()}
_ENDING = re.compile(rf"(?:{'|'.join(_ENDINGS)})\Z")


def regular(word: str) -> str:
    """The singular of a folded word, if it is one of these plurals."""
    return _WORDS.get(word) or _ENDING.sub(lambda ending: _ENDINGS[ending[0]], word)


def plurals_beginning(prefix: str) -> list[str]:
    return [plural for plural in (*_WORDS, *_ENDINGS) if plural.startswith(prefix)]
