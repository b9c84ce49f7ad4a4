"""From a trimmed proof to a guide: its steps, its Markdown and its JSON."""
