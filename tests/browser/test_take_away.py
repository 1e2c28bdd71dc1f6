"""Copying a table and downloading files, in Chromium."""

import zipfile

from playwright.sync_api import expect

MODEL = "/model?data=penguins&features=species.flipper_length"
AS_ON_PLAIN_HTTP = "delete Navigator.prototype.clipboard"
NOTE_PASTE = """() => document.addEventListener('paste', ({clipboardData: data}) => {
    window.pasted = Object.fromEntries(data.types.map((type) => [type, data.getData(type)]));
}, {once: true})"""


def copied(page, label):
    page.get_by_role("button", name=label).click()
    page.evaluate(NOTE_PASTE)
    page.keyboard.press("Control+V")
    return page.evaluate("window.pasted")


def test_tables_reach_the_clipboard_without_a_secure_address(explorer):
    page = explorer.page
    page.add_init_script(AS_ON_PLAIN_HTTP)
    explorer.open(f"{MODEL}&tab=download")
    for_word = copied(page, "Copy for Word")
    assert "border-bottom" in for_word["text/html"]
    assert "\t40.71\t3.07\t" in for_word["text/plain"]
    expect(page.get_by_text("Copied for Word.")).to_be_visible()
    assert r"\toprule" in copied(page, "Copy as LaTeX")["text/plain"]

    explorer.tab("Compare").page.get_by_role("button", name="Keep this model").click()
    expect(explorer.settle().chart).to_contain_text("Model 2")
    assert "Model 2 |" in copied(page, "Copy as Markdown")["text/plain"]

    page.evaluate("document.execCommand = () => false")
    page.get_by_role("button", name="Copy for Word").click()
    expect(page.get_by_text("The browser refused to copy.")).to_be_visible()


def test_the_workbook_and_the_project_download(explorer):
    page = explorer.open(f"{MODEL}&tab=download").page
    for label, name in (("Workbook (Excel)", "model_results.xlsx"), ("Save project", ".linreg")):
        with page.expect_download() as arriving:
            page.get_by_role("button", name=label).click()
        assert arriving.value.suggested_filename.endswith(name)
        assert zipfile.is_zipfile(arriving.value.path())
