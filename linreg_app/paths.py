"""Where the entry script, the pages and the assets are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them in `site/`; a checkout has them beside the package.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
ASSETS = SITE / "assets"
