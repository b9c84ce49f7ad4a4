"""How much input is taken. Past a limit comes a quick refusal."""

MAX_FILE_BYTES = 2_000_000
MAX_STATEMENTS = 2_000
MAX_LINE_CHARACTERS = 5_000
MAX_CELLS_IN_STATEMENT = 200
MAX_NUMBER = 999_999_999
