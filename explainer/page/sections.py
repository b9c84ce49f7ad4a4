"""Markdown as HTML sections, one for each heading. No HTML in it is let through but a bare `<details>`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

_CELL = re.compile(r"\br([1-9]{3,9}c[1-9]|[1-9]c[1-9]{3,9}|[1-9]c[1-9])\b")
_STEP = re.compile(r"(\d{1,6})\\?\. ")
_DETAILS = re.compile(r"(<details>)?\s*(?:<summary>([^<>]*)</summary>)?|(</details>)")


@dataclass
class Section:
    level: int  # of its heading; 0 for what comes before any
    heading: str
    tokens: list[Token] = field(default_factory=list)
    kind: str = "text"  # or title, grid, steps, group, step, solution
    step: int = 0  # its number; for a group, that of its first step
    html: str = ""


def sections(markdown: str, pictures: Mapping[str, str]) -> list[Section]:
    reader = _reader()
    env = {"pictures": pictures}
    tokens = reader.parse(markdown, env)
    found = [Section(0, "")]
    for token, following in zip(tokens, [*tokens[1:], *tokens[:1]]):
        if token.type == "heading_open" and token.level == 0 and token.tag <= "h3":
            found.append(Section(int(token.tag[1]), following.content))
        found[-1].tokens.append(token)
    found = [section for section in found if section.tokens]
    for section in found:
        section.html = reader.renderer.render(section.tokens, reader.options, env)
    _classify(found)
    return found


def _classify(found: list[Section]) -> None:
    named = {"The grid": "grid", "Steps": "steps", "Solution": "solution"}
    begun = False
    for before, section in zip([None, *found], found):
        if section.level == 1 and before is None:
            section.kind = "title"
        elif section.level == 2:
            section.kind = named.get(section.heading, "text")
            begun |= section.kind == "steps"
        elif begun and before and (numbered := _STEP.match(section.heading)):
            section.kind, section.step = "step", int(numbered[1])
            if before.level == 2 and before.kind == "text":
                before.kind, before.step = "group", section.step
        elif before and before.kind == "solution":
            section.kind = "solution"


def _reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    reader.block.ruler.before("html_block", "details", _details, {"alt": ["paragraph"]})
    reader.add_render_rule("text", _text)
    reader.add_render_rule("code_inline", lambda _, tokens, i, *rest: f"<code>{_pointable(tokens[i].content)}</code>")
    reader.add_render_rule("image", _image)
    reader.add_render_rule("table_open", lambda *_: '<div class="chart"><table>\n')
    reader.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return reader


def _details(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that opens or closes a hidden answer. The tags are written anew, never copied."""
    line = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]].strip()
    if not line or state.is_code_block(start) or not (found := _DETAILS.fullmatch(line)):
        return False
    if not silent:
        summary = "" if found[2] is None else f"<summary>{escape(found[2])}</summary>"
        state.push("html_block", "", 0).content = "</details>\n" if found[3] else f"{found[1] or ''}{summary}\n"
        state.line = start + 1
    return True


def _pointable(words: str) -> str:
    return _CELL.sub(r'<span class="cell">\g<0></span>', escape(words, quote=False))


def _text(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    return _pointable(tokens[index].content)


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """One of our pictures is set in the page. Any other image would need the network, so its words stand for it."""
    target = str(tokens[index].attrs["src"])
    if picture := env["pictures"].get(target) or env["pictures"].get(unquote(target)):
        return f'<span class="picture">{picture}</span>'
    return f"<em>{escape(renderer.renderInlineAsText(tokens[index].children, options, env))}</em>"
