"""The macros by which ADS names astronomy's journals, and their usual abbreviations, as TeX."""

_ABBREVIATIONS = {
    "aap": r"A\&A", "aapr": r"A\&A Rev.", "aaps": r"A\&AS", "actaa": "Acta Astron.", "aj": "AJ",
    "ao": "Appl. Opt.", "apj": "ApJ", "apjl": "ApJL", "apjs": "ApJS", "apss": r"Ap\&SS", "araa": r"ARA\&A",
    "baas": "BAAS", "gca": "Geochim. Cosmochim. Acta", "grl": "Geophys. Res. Lett.", "icarus": "Icarus",
    "jcap": "JCAP", "jcp": "J. Chem. Phys.", "jgr": "J. Geophys. Res.", "jqsrt": "JQSRT",
    "memsai": "Mem. Soc. Astron. Italiana", "mnras": "MNRAS", "na": "New Astron.", "nar": "New Astron. Rev.",
    "nat": "Nature", "nphysa": "Nucl. Phys. A", "pasa": "PASA", "pasj": "PASJ", "pasp": "PASP",
    "physrep": "Phys. Rep.", "physscr": "Phys. Scr.", "planss": "Planet. Space Sci.", "pra": "Phys. Rev. A",
    "prb": "Phys. Rev. B", "prc": "Phys. Rev. C", "prd": "Phys. Rev. D", "pre": "Phys. Rev. E",
    "prl": "Phys. Rev. Lett.", "procspie": "Proc. SPIE", "psj": "PSJ", "rmxaa": "RMxAA",
    "solphys": "Sol. Phys.", "sovast": "Soviet Astron.", "ssr": "Space Sci. Rev.",
}  # fmt: skip
JOURNALS = {f"\\{macro}": name for macro, name in _ABBREVIATIONS.items()}
