"""With this folder on PYTHONPATH, a process and its children run CLOCK_SHIFT seconds ahead."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT"])).start()
