"""The constants that depend on how much a reader has given. With little, the site has to supply more."""

from typing import NamedTuple

import numpy as np


class Settings(NamedTuple):
    ridge: float
    # Shares of the background, best first: the papers on an interest's subject, and those only in its field.
    subject: float
    field_start: float
    field_end: float
    subject_weight: float
    field_damping: float
    topics_weight: float
    contrast_scale: float  # which brings its scores to the level of an interest's
    good: float  # the least score of a pick


FEW, MANY = 5, 15  # papers
FOR_FEW = Settings(
    2,
    0.002,
    0.007,
    0.1,
    subject_weight=2,
    field_damping=250,
    topics_weight=0.12,
    contrast_scale=1.95,
    good=0.106,
)
FOR_MANY = Settings(
    1,
    0.0015,
    0.002,
    0.06,
    subject_weight=0.6,
    field_damping=130,
    topics_weight=0.06,
    contrast_scale=0.77,
    good=0.066,
)


def settings_for(papers: float) -> Settings:
    return Settings(
        *(float(np.interp(papers, (FEW, MANY), ends)) for ends in zip(FOR_FEW, FOR_MANY, strict=True))
    )
