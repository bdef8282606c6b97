import json
import sys
from importlib import import_module

import django

django.setup()
module, function = sys.argv[1].split(".")
print(json.dumps(getattr(import_module(f"{__package__}.{module}"), function)(*json.loads(sys.argv[2]))))
