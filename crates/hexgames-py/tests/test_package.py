import os
import re
import subprocess
import sys
import venv
from pathlib import Path

from hexgames import knights

CRATE = Path(__file__).parent.parent
GUIDE = CRATE / "../../docs/python-environments.md"
ARRAYS = CRATE / "../../docs/formats/knights-arrays.md"


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_examples_of_the_docs_run(capsys):
    names = {}
    for example in examples(CRATE / "README.md") + examples(GUIDE):
        exec(example, names)  # noqa: S102
    assert "$.width out_of_range" in capsys.readouterr().out
    assert names["standings"]["games"] == 20


def test_the_guide_lists_the_planes_in_order():
    section = ARRAYS.read_text(encoding="utf-8").split("## Observations")[1].split("\n## ")[0]
    names = [
        re.findall(r"`(\w+)", row) for row in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    ]
    kinds = dict.fromkeys(plane.split(":")[0] for plane in knights.env().planes)
    assert [name for row in names for name in row] == list(kinds)


def test_the_wheel_works_alone_in_a_fresh_environment(tmp_path):
    wheel = os.environ["HEXGAMES_WHEEL"]
    assert "-abi3-" in wheel
    venv.create(tmp_path)
    python = next(tmp_path.glob("*/python"), tmp_path / "Scripts/python.exe")
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel]
    subprocess.run(pip, env=bare, check=True)
    program = examples(CRATE / "README.md")[0] + "knights.env()"
    done = subprocess.run(
        [python, "-c", program], env=bare, check=False, capture_output=True, text=True
    )
    assert "<Map: " in done.stdout
    assert done.stderr.strip().endswith("install hexgames with its extra [rl]")
