import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gardenpath.cli import main

COMMANDS = main.list_commands(None)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example_with_real_options(cli, command):
    examples = cli(command, "--help").stdout.partition("Example")[2].partition("Options:")[0]
    calls = [part.split() for line in examples.splitlines() for part in line.split("|")]
    own = [call for call in calls if call[:2] == ["gardenpath", command]]
    known = {name for option in main.get_command(None, command).params for name in option.opts}
    assert own
    assert {word for call in own for word in call if word[0] == "-" != word} <= known


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("pa", ["plain,parse"]),
        ("parse -m en-d", ["plain,en-dep", "plain,en-dep-stream"]),
        ("parse -m ./my", ["dir,./my"]),
        ("train --system le", ["plain,learned-tags"]),
    ],
)
def test_shell_completion(typed, expected):
    asked = {"COMP_WORDS": f"gardenpath {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = os.environ | asked | {"_GARDENPATH_COMPLETE": "bash_complete"}
    command = Path(sys.executable).with_name("gardenpath")
    done = subprocess.run([command], env=environment, capture_output=True, text=True)
    assert done.stdout.split() == expected


def test_models_lists_each_with_its_delay(cli):
    listed = json.loads(cli("models", "--json").stdout)
    assert {name: about["delay"] for name, about in listed.items()} == {
        "en-con": None,
        "en-con-stream": 1,
        "en-dep": None,
        "en-dep-stream": 1,
        "en-pltag": 0,
        "en-rnng": 0,
    }
    assert f"{listed['en-dep']['greedy']:.1f} LAS" in cli("models").stdout
