"""Sentences about a clue's share of a house: how many digits of a kind it takes, and what a limit does to it."""

from explainer.model.bits import mask_of, members
from explainer.model.inference import Masks
from explainer.model.phrases import capital, combination, either, listed
from explainer.model.telling import Telling
from explainer.position.working import numbers
from explainer.techniques.shares import Share, Takes
from explainer.techniques.ways import LISTED, reading, ways

_TRIED_SETS = 4


def share_takes(t: Telling, share: Share, amount: str) -> str:
    """`The black dot r1c1–r1c2 is {2,4}, {3,6} or {4,8}, which takes at least one.`"""
    clue, masks, cells = share.clue, _given(t, share), t.cells(share.cells)
    whole, sets = share.mask == clue.mask, _sets(share, masks)
    if 0 < len(sets) <= LISTED:
        who = f"{clue.source.name} is" if whole and not _one_step(t, share) else f"{cells} on {clue.source.name} are"
        return _as(t, share, f"{who} {_listing(sets)}, which takes {amount}.")
    if found := ways(t, clue, masks):
        return _as(t, share, f"{clue.source.name} is {found.text}, with {amount}{f' in {cells}' * (not whole)}.")
    if whole and not _one_step(t, share):
        return _as(t, share, f"{clue.source.name} takes {amount}.")
    return _as(t, share, f"{cells} on {clue.source.name} take {amount}.")


def share_limited(t: Telling, share: Share, kind: int, bounds: tuple[int, int], crowded: bool) -> str:
    """Why the conclusions follow, once the share may take only so many."""
    clue, masks = share.clue, _given(t, share)
    name, (least, most) = clue.source.name, bounds
    sets = [digits for digits in _sets(share, masks) if least <= (mask_of(digits) & kind).bit_count() <= most]
    used = mask_of(digit for digits in sets for digit in digits)
    listing = ""
    if 0 < len(sets) <= LISTED and not mask_of(t.conclusions) & ~share.mask:
        if not any(t.known[cell] & used & ~mask for cell, mask in t.conclusions.items()):
            listing = t.so(_as(t, share, f"on {name} they can then only be {_listing(sets)}"))
    if listing and share.mask == clue.mask:
        return listing
    if tried := _tried(t, share, kind, crowded):
        return f"{_as(t, share, f'on {name}, {tried}')}. That is too {'many' if crowded else 'few'}, so {t.result()}."
    counts = sorted({(mask_of(digits) & kind).bit_count() for digits in _sets(share, masks)})
    if counts == [0, len(share.cells)] and not mask_of(t.conclusions) & ~share.mask:
        wanted = ~kind if crowded else kind
        if not any(t.known[cell] & wanted & ~mask for cell, mask in t.conclusions.items()):
            both = "both or neither" if len(share.cells) == 2 else "all or none"
            return t.so(_as(t, share, f"on {name}, {both} of them must be among those digits"))
    if listing:
        return listing
    places = [clue.vars.index(cell) for cell in share.cells]
    if read := reading(t, clue, masks, lambda row: least <= sum(kind >> row[i] & 1 for i in places) <= most):
        return t.so(_as(t, share, f"on {name}, {read}"))
    lost = (f"{numbers(members(t.known[v] & ~mask))} in {t.name(v)}" for v, mask in t.conclusions.items())
    fault = f"{', or '.join(lost)} would give them too {'many' if crowded else 'few'}"
    return t.so(_as(t, share, f"on {name}, {fault}"))


def _tried(t: Telling, share: Share, kind: int, crowded: bool) -> str:
    """What the share would have to hold, if a cell took a digit that it loses."""
    clauses, clue = [], share.clue
    for cell, kept in t.conclusions.items():
        lost = t.known[cell] & t.given(cell) & ~kept
        masks = tuple(lost if var == cell else t.given(var) for var in clue.vars)
        sets, left = _sets(share, masks), dict(zip(clue.vars, clue.narrow(masks) or ()))
        if not sets or not t.model.is_cell(cell):
            return ""
        outcome = f"make them {_listing(sets)}"
        if len(sets) > _TRIED_SETS:
            sure = [c for c in share.cells if not left[c] & (~kind if crowded else kind)]
            counts = {(mask_of(digits) & kind).bit_count() for digits in sets}
            others = [c for c in sure if c != cell]
            if not others or len(sure) != (min(counts) if crowded else len(share.cells) - max(counts)):
                return ""
            outcome = f"mean that {listed(t.clause(c, left[c]) for c in others)}"
        dead = f"{numbers(members(lost & ~left[cell]))} cannot go in {t.name(cell)} at all, and " * (lost != left[cell])
        clauses.append(
            f"{dead}{numbers(members(left[cell]))} {'there' if dead else f'in {t.name(cell)}'} would {outcome}"
        )
    return "; ".join(clauses) if len(clauses) <= 2 else ""


def _given(t: Telling, share: Share) -> Masks:
    return tuple(map(t.given, share.clue.vars))


def _sets(share: Share, masks: Masks) -> list[tuple[int, ...]]:
    return sorted(map(members, Takes(share, masks).sets))


def _listing(sets: list[tuple[int, ...]]) -> str:
    return either(map(combination, sets))


def _one_step(t: Telling, share: Share) -> bool:
    """Whether the clue is two cells of a longer line, which lends it its name."""
    name = share.clue.source.name
    return len(share.cells) == 2 and "–" in name and not all(t.name(cell) in name for cell in share.cells)


def _as(t: Telling, share: Share, claim: str) -> str:
    """The claim, after the candidates that it relies on."""
    facts = t.facts(share.clue.vars)
    return capital(f"as {facts}, {claim}" if facts else claim)
