"""The model in the page's address. A link that arrives is one edit; then the address follows the work."""

from linreg_app.analysis import links
from linreg_app.analysis.defaults import defaults_of
from linreg_app.ui import chosen, settings, workspace

_WRITTEN = [settings.Setting(name, str, "", scope=chosen.PER_DATA) for name in links.WRITTEN]


def follow() -> None:
    source, parameters = workspace.source(), settings.take_arriving(links.is_about_model)
    usual = defaults_of(source.unprepared).spec()
    # A link holds nothing about a file, so it must not replace the work on one.
    if parameters and not (workspace.is_file() and source.models):
        spec = links.from_link(parameters, source.dataset, usual)
        if spec != source.spec:
            workspace.edit(source.with_spec(spec))
    settings.update(links.to_link(workspace.source().spec, usual))
    for setting in _WRITTEN:
        setting.get()  # only what is read stands in the address
