"""Find the arithmetic in a typed line: the sides of "P(C | +) = 27/41, about 66%"."""

from dataclasses import dataclass

from lessons.maths.typed.tokens import Token
from lessons.maths.typed.vocabulary import Kind

Side = tuple[Token, ...]

ENDS_A_NUMBER = (Kind.NUMERAL, Kind.CLOSE, Kind.PERCENT, Kind.PER_MILLE, Kind.FACTORIAL)


@dataclass(frozen=True)
class Statement:
    sides: tuple[Side, ...]
    against: bool  # Odds against, which put the two sides the other way round.
    names_money: bool  # Whether it says that it is in pounds, or that it is in pence.


def statement(tokens: list[Token]) -> Statement:
    tokens = _after_heading(tokens)
    pieces = _pieces(tokens)
    last_equals = max(
        (n for n, (_piece, is_equated) in enumerate(pieces) if is_equated), default=-1
    )
    kept = [piece for n, (piece, _) in enumerate(pieces) if n > last_equals or not _is_label(piece)]
    sides = tuple(side for piece in kept if (side := _trimmed(piece)))
    kinds = {token.kind for token in tokens}
    return Statement(sides, Kind.AGAINST in kinds, bool(kinds & {Kind.CURRENCY, Kind.PENCE}))


def bracketed_ending(side: Side) -> tuple[Side, Side] | None:
    """The two halves of "0.66 (66%)", which may be a product or the same answer twice."""
    if side[-1].text != ")":
        return None
    depth = 0
    for index in range(len(side) - 1, 0, -1):
        depth += (side[index].kind is Kind.CLOSE) - (side[index].kind is Kind.OPEN)
        if depth == 0:
            is_separate = side[index].text == "(" and side[index - 1].kind in ENDS_A_NUMBER
            inside = _trimmed(list(side[index + 1 : -1]))
            return (side[:index], inside) if is_separate and inside else None
    return None


def _after_heading(tokens: list[Token]) -> list[Token]:
    """In "Answer: 66%" the colon is an equals sign, where in "3:7" it makes odds."""
    for index, token in enumerate(tokens):
        if token.kind is Kind.NUMERAL:
            break
        if token.text == ":" and index:
            return [*tokens[:index], token._replace(kind=Kind.EQUALS), *tokens[index + 1 :]]
    return tokens


def _pieces(tokens: list[Token]) -> list[tuple[list[Token], bool]]:
    """The runs between joining words outside brackets, and whether an equals sign ends each."""
    pieces: list[tuple[list[Token], bool]] = []
    piece: list[Token] = []
    depth = 0
    for token in tokens:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if depth == 0 and token.kind in (Kind.EQUALS, Kind.RESTATES):
            pieces.append((piece, token.kind is Kind.EQUALS))
            piece = []
        else:
            piece.append(token)
    return [*pieces, (piece, False)]


def _is_label(piece: list[Token]) -> bool:
    """Whether these are words or algebra, such as "LR+", "1 − P(none)" or "P(X ≥ 2)".

    A number of more than one digit outside brackets might be an answer, so it is never skipped.
    """
    # "2q = 0.5" is an equation that has not been solved yet.
    if [token.kind for token in piece[:2]] == [Kind.NUMERAL, Kind.UNKNOWN]:
        return False
    depth, has_letters = 0, False
    for token in piece:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if depth == 0 and token.kind in (Kind.INEQUALITY, Kind.FACTORIAL):
            return False
        if token.kind is Kind.NUMERAL and len(token.text) > 1 and not (depth and has_letters):
            return False
        has_letters |= token.kind in (Kind.UNKNOWN, Kind.OMISSION)
    return has_letters or all(token.kind is not Kind.NUMERAL for token in piece)


def _trimmed(piece: list[Token]) -> Side:
    """The piece without the words and punctuation that cannot change its value."""
    kept: list[Token] = []
    for token in piece:
        previous = kept[-1].kind if kept else None
        is_noise = (
            token.kind in (Kind.FILLER, Kind.CURRENCY, Kind.AGAINST)
            or (token.kind is Kind.UNIT and previous in (*ENDS_A_NUMBER, Kind.OF))
            or (token.kind in (Kind.LEAD_IN, Kind.OF) and previous is None)
            or (token.kind in (Kind.EQUALS, Kind.RESTATES) and previous in (None, Kind.OPEN))
        )
        if token.kind is Kind.CLOSE and previous is Kind.OPEN:
            kept.pop()  # All that these brackets held was a note such as "3 s.f.".
        elif not is_noise:
            kept.append(token)
    while kept and (kept[-1].text in (".", "?") or kept[-1].kind is Kind.OF):
        kept.pop()
    if len(kept) == 2 and kept[0].kind is Kind.PERCENT:
        kept.reverse()  # Some languages write %66.
    return tuple(kept)
