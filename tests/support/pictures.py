"""A view's scenes under many settings, and what a reader sees in them."""

import html
import itertools
import re
from dataclasses import dataclass, field, fields, replace
from types import SimpleNamespace

import numpy as np
from streamlit.testing.v1 import AppTest

from linreg_app.figures.layers import By
from linreg_app.figures.markup import Html
from linreg_app.figures.scene import Board, Button, Player, Scene, Slider, Toggle

NUMBER = r"−?\d(?:,?\d)*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|%)?"
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


class Printed(float):
    """A number read from the screen. `slack` is half a unit of its last digit."""

    def __new__(cls, text):
        plain = text.translate(_PLAIN).replace("×10", "e").replace("%", "e-2")
        self = super().__new__(cls, plain)
        mantissa, _, power = plain.partition("e")
        self.slack = 0.5 * 10.0 ** (int(power or 0) - len(mantissa.partition(".")[2]))
        return self

    def shows(self, value, noise=0.0):
        """Whether `value` rounds to this. Zeros dropped from the end count, up to two digits in all."""
        slack = min(self.slack, 0.05 * abs(self)) if self.slack == 0.5 else self.slack
        return abs(self - value) <= 1.0001 * slack + 1e-13 * abs(value) + noise


def read(text):
    """The number that this text is, or else the text."""
    return Printed(text) if re.fullmatch(NUMBER, text) else text


def numbers_in(text):
    return [Printed(found) for found in re.findall(NUMBER, text)]


def plain(text):
    """Markup as lines of text, with each fraction as (above) / (below) and a tab after each cell."""
    if not isinstance(text, Html):
        return text
    text = re.sub(r'<span class="lx-tint[^>]*>([^<]*)</span>', r"\1", str(text))
    fraction = r'<span class="lx-fraction"><span>(.*?)</span><span>(.*?)</span></span>'
    text = re.sub(fraction, lambda parts: re.sub("<.*?>", "", f"({parts[1]}) / ({parts[2]})"), text)
    text = re.sub("</t[dh]>", "\t", re.sub("</div>|</tr>", "\n", text))
    return html.unescape(re.sub("<.*?>", "", text)).replace("\u00a0", " ")


@dataclass(frozen=True)
class Picture:
    """A scene with its browser-side controls at `positions`. X and y are the rows of its numpy code."""

    scene: Scene
    settings: dict
    code: object
    X: np.ndarray
    y: np.ndarray
    positions: dict
    cache: dict = field(default_factory=dict)  # shared by all positions of the scene

    def __repr__(self):
        return f"Picture({self.settings}, at {self.positions}: {self.caption})"

    def at(self, **positions):
        return replace(self, positions=self.positions | positions)

    def get(self, value):
        while isinstance(value, By):
            controls, value = value.controls, value.values
            for name in [controls] if isinstance(controls, str) else controls:
                value = value[self.positions[name]]
        return value

    def everywhere(self, value):
        """This picture at every position of the controls that `value` follows."""
        if not isinstance(value, By):
            return [self]
        names = [value.controls] if isinstance(value.controls, str) else value.controls
        sizes = [2 if isinstance(one, Toggle) else len(one.labels) for one in map(self.control, names)]
        places = itertools.product(*map(range, sizes))
        return [self.at(**dict(zip(names, place, strict=True))) for place in places]

    def control(self, name):
        return next(control for control in self.scene.controls if getattr(control, "name", None) == name)

    def value(self, name):
        """Of a slider."""
        slider = self.control(name)
        return (
            slider.value if slider.position == self.positions[name] else slider.values[self.positions[name]]
        )

    @property
    def caption(self):
        return plain(self.get(self.scene.caption))

    def stat(self, name):
        return read(plain(self.get(next(stat.value for stat in self.scene.stats if stat.name == name))))

    def layers(self, panel, kind=None, **wanted):
        """The layers of that kind whose fields have the `wanted` values, as they are drawn now."""
        return [
            SimpleNamespace(**{part.name: self.get(getattr(layer, part.name)) for part in fields(layer)})
            for layer in self.scene.panels[panel].layers
            if isinstance(layer, kind or object)
            and all(np.array_equal(getattr(layer, key, None), value) for key, value in wanted.items())
        ]

    def worked(self):
        """All that may hold a sum or an equation, each as it is in the scene: perhaps a `By`."""
        panels = self.scene.panels.values()
        around = [[one.content] if isinstance(one, Board) else [one.title, one.note] for one in panels]
        return [self.scene.caption, *self.scene.formulas, *itertools.chain(*around)]

    def numbers(self):
        """Every number on screen, but for the axes' ticks."""
        texts = [*self.worked(), *(stat.value for stat in self.scene.stats)]
        texts += [one.labels[one.position] for one in self.scene.controls if isinstance(one, Slider)]
        for panel in self.scene.panels.values():
            for layer in getattr(panel, "layers", ()):
                labels = self.get(getattr(layer, "text", ""))
                texts += [layer.name or "", *([labels] if isinstance(labels, str) else labels)]
        return [number for text in texts for number in numbers_in(plain(self.get(text)))]


def _build_each(page, view, cases, results):
    from linreg_app.texts import Texts
    from linreg_app.ui import chosen, settings, visits

    visits.begin_run()
    settings.open_page(page)
    for case in cases:
        chosen.start_afresh({"data": "generated", **{name: str(value) for name, value in case.items()}})
        try:
            scene = view.build(Texts())
            results.append((case, scene, scene.code and scene.code()))
        except chosen.Unavailable:
            continue
        except Exception as error:  # Streamlit would hide it
            results.append(error)
            return


def pictures(page, view, cases):
    """The view under each of these settings, applied as a preset's are, unless it declines them."""
    results = []
    app = AppTest.from_function(_build_each, args=(page, view, cases, results), default_timeout=120).run()
    if results and isinstance(results[-1], Exception):
        raise results[-1]
    assert not app.exception, [f"{error.message}\n{''.join(error.stack_trace)}" for error in app.exception]
    return [Picture(scene, case, code, *_rows(code), _positions(scene)) for case, scene, code in results]


def _positions(scene):
    return {
        control.name: control.position if isinstance(control, Slider | Player) else int(control.value)
        for control in scene.controls
        if isinstance(control, Slider | Player | Toggle)
    }


def _rows(code):
    if code and code.points:
        table = np.loadtxt(code.points().splitlines(), delimiter=",", skiprows=1, ndmin=2)
        return table[:, :-1], table[:, -1]
    written = dict(
        re.findall(r"^([xXy]) = (np\.array\(\[[-\d.e+, \[\]]*\]\))$", code.text if code else "", re.M)
    )
    if "y" not in written:
        return None, None
    X, y = (eval(text).astype(float) for text in (written.get("x") or written["X"], written["y"]))
    return X.reshape(len(y), -1), y


def ends_of_controls(picture):
    """Settings that put each control of the picture, one at a time, at either end or on each option."""
    cases = []
    for control in picture.scene.controls:
        if isinstance(control, Toggle):
            cases.append({control.name: int(not control.value)})
        elif isinstance(control, Slider):
            cases += [{control.name: control.options[0]}, {control.name: control.options[-1]}]
        elif not isinstance(control, Button):
            cases += [{control.name: option} for option in getattr(control, "options", ())[1:4]]
    return cases
