"""The recipe in docs/adding-a-page.md, followed on a copy of the app."""

import re
import shutil
import subprocess
import sys

from tests.support.browser import ROOT

CHECK = """
from tests.support.visit import caption_of, change, visit, words_of
start = visit("start")
assert "Move a level line through the points." in words_of(start)
print(caption_of(change(visit("level", data="anscombe"), shift=0)))
"""


def test_the_recipe_gives_a_working_page_and_a_card_on_the_start_page(tmp_path):
    for folder in ("linreg_app", "linreg_core", "pages", "assets", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/adding-a-page.md").read_text("utf-8"), re.DOTALL)
    )
    (tmp_path / "pages/level.py").write_text(blocks["python"], "utf-8")
    (tmp_path / "assets/texts/en/level.toml").write_text(blocks["toml"], "utf-8")
    navigation = tmp_path / "linreg_app/ui/navigation.py"
    navigation.write_text(navigation.read_text("utf-8").replace('"model",', '"model", "level",'), "utf-8")
    done = subprocess.run([sys.executable, "-c", CHECK], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == "The line stands at 7.501.", done.stderr
