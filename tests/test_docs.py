"""Runs the examples in the docs: Python as doctests, and shell commands on small files."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.toy import toy_treebank, write

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "gardenpath" / "__init__.py"]
SPOKEN = "We left early.\n"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def commands(page):
    """Each with the output that the page shows for it."""
    found = [(line, "") for block in blocks(page, "sh") for line in block.splitlines()]
    for block in blocks(page, "console"):
        found += re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", block, re.MULTILINE)
    return [(line, shown) for line, shown in found if "gardenpath " in line]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_python_examples_run(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_run(page, cli, tiny):
    for kind, extension in (("dependency", "conllu"), ("phrase", "mrg")):
        for name in ("train", "dev", "test", "predicted"):
            write(Path(f"{name}.{extension}"), toy_treebank(kind, 6))
    Path("corpus").mkdir()
    for name in ("news.txt", "sentences.txt", "stories.txt", "corpus/a.txt"):
        Path(name).write_text(SPOKEN)
    for code in blocks(page, "python"):
        if "class " in code:
            assert code.count("\n") < 40
            Path("my_parts.py").write_text(code)
    stand_ins = {
        "hf:FacebookAI/roberta-base": tiny["tiny-roberta"],
        "hf:openai-community/gpt2": tiny["tiny-gpt2"],
    }
    for line, shown in commands(page):
        piped = SPOKEN
        for stage in line.split(" | "):
            program, *arguments = (stand_ins.get(w, w) for w in shlex.split(stage, comments=True))
            if program == "echo":
                piped = arguments[0] + "\n"
            elif program == "gardenpath":
                brief = ["--epochs", 1] if arguments[0] in ("train", "distil") else []
                piped = cli(*arguments, *brief, stdin=piped).stdout
        assert not shown or piped.split() == shown.split(), line


def test_the_links_lead_somewhere():
    for page in PAGES[:-1]:
        for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {link}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
                assert anchor in anchors, f"{page.name}: {link}"
