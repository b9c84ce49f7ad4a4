"""Reads a saved guide. Whether its steps hold is for `verify` to say."""

import json

from explainer.formats.files import STDIN, decode
from explainer.language.limits import MAX_GUIDE_BYTES
from explainer.model.errors import PuzzleError
from explainer.model.saved import Json


def load(argument: str) -> Json:
    """From a file, or standard input for `-`."""
    return parse(decode(argument, MAX_GUIDE_BYTES), STDIN if argument == "-" else argument)


def parse(text: str, source: str = "") -> Json:
    try:
        guide = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "not a saved guide: it is not JSON, as `explain --json` writes"
        raise PuzzleError(cause, error.lineno, error.colno, source=source) from None
    except (ValueError, RecursionError):
        guide = None
    if not isinstance(guide, dict) or not isinstance(guide.get("steps"), list):
        raise PuzzleError('not a saved guide: it has no list of "steps"', source=source)
    return guide
