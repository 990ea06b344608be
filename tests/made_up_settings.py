"""For a real server that also speaks the made-up language, once that is in its data folder."""

from blockfall_site.settings import *  # noqa: F403
from blockfall_site.settings import DATA_DIR, LANGUAGES

LANGUAGES = [*LANGUAGES, ("eo", "Made up")]
LOCALE_PATHS = [DATA_DIR / "locale"]
