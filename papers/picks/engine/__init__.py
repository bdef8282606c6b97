"""The arithmetic of picks, which knows no Django.

`terms` and `background` turn papers into features. `grouping` and `scoring` see only those, never text.
"""

import os

# Read when NumPy loads. Its own threads would take the cores from pages, for sums too small to need them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
