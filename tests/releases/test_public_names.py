"""docs/python.md is true."""

import re
import subprocess
import sys
from importlib import import_module

from market.models import Trade
from tests.support.processes import ROOT

PAGE = (ROOT / "docs/python.md").read_text()
ROWS = re.findall(r"^\| `([\w.]+)` \| (.+?) \|(.*)\|$", PAGE, re.MULTILINE)


def test_each_public_name_is_at_the_path_given():
    assert len(ROWS) == PAGE.count("\n| `") > 0
    for path, names, _ in ROWS:
        module = import_module(path)
        assert module.__name__ == path, f"{path} is an old path"
        assert [name for name in re.findall(r"\w+", names) if not hasattr(module, name)] == []


def test_those_said_to_need_no_django_import_none():
    paths = ", ".join(path for path, _, remark in ROWS if "no Django" in remark)
    script = f"import sys, {paths}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_example_trades(agent, capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert Trade.objects.get().shares == 2
    assert capsys.readouterr().out.startswith("Paid 40")
