"""The order of the guided path. A link's `done` follows it, so add new stops at the end."""

from linreg_app.ui.course import finding, judging, lines, many_features
from linreg_app.ui.course.stop import Chapter

CHAPTERS = (
    Chapter("lines", lines.STOPS, (("basics", "hand"), ("basics", "kinds"), ("fit", "leverage"))),
    Chapter(
        "judging",
        judging.STOPS,
        (("correlation", "gallery"), ("correlation", "guess"), ("basics", "samples")),
    ),
    Chapter(
        "finding",
        finding.STOPS,
        (("descent", "procedure"), ("descent", "valleys"), ("fit", "derivation"), ("descent", "cost")),
    ),
    Chapter(
        "many_features",
        many_features.STOPS,
        (("fit", "collinear"), ("regularization", "shapes"), ("regularization", "choose")),
    ),
)
STOPS = [stop for chapter in CHAPTERS for stop in chapter.stops]
END = "end"
# Each chapter's stops are followed by its recap, which goes by the chapter's name.
PLACES = [
    *(name for chapter in CHAPTERS for name in [*(stop.name for stop in chapter.stops), chapter.name]),
    END,
]
