"""Split typed text into tokens. Nothing is decided here that depends on the question."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lessons.maths.typed.vocabulary import LOOKALIKES, PHRASES, PRECISION_NOTE, Kind
from lessons.maths.typed.words import singulars, with_fractions_in_digits

SUPERSCRIPT, SUBSCRIPT = "[⁰¹²³⁴⁵⁶⁷⁸⁹]", "[₀₁₂₃₄₅₆₇₈₉]"
LETTER = r"[^\W\d_]"

# Separators stay in a numeral, and `numerals` works out what they mark.
NUMERAL = r"""
    (?: \d+ [.,] \d{3} (?: [ ]\d{3} )* [ ]\d{1,3} (?! [\d.,]*\d | [ ]?[sdc] )  # 0.658 537
      | [1-9]\d{0,2} (?: [ ']\d{3} )+ (?!\d) (?: [.,]\d+ )?                    # 9 800
      | 0 [.,] [ ] \d+ (?! [.,]?\d )                       # A phone adds a space: 0. 659
      | \d+ (?: [.,]\d+ )+
      | 0 · \d+ (?! [.,]?\d )                              # A raised decimal point: 0·659
      | (?<! [\w%)] ) [.,] \d+
      | \d+
    ) (?: e[-+]?\d+ )?
"""
# These marks are decimal points only if the text is one number. Otherwise they join two.
LONE_DECIMAL = re.compile(r"(\d+)(?:·| ?([.,]) ?)(\d+ ?%?)")
# French prices put the currency where the decimal mark would be: 2€50, 2 euros 50.
SPLIT_PRICE = re.compile(r"(?<![\d.,])(\d+) ?(?:€|euros?|pounds?) ?(\d\d)(?![.,]?\d)")
# Calculators and textbooks write these as functions: C(5, 2), nPr(5; 2), and in French A(5; 2).
COUNTING_CALL = re.compile(
    rf"(?<!{LETTER})(?:n?([cp])r?|(a)|comb|combin|choose|binom)\((\d+) ?[,;] ?(\d+)\)"
)
# Typeset indices, flattened onto one line: ^10P_3, and in French A_10^3.
INDICES_AROUND = re.compile(r"(?<![\d)!])\^(\d+)([cp])_(\d+)")
INDICES_AFTER = re.compile(rf"(?<!{LETTER})([ac])_(\d+)\^(\d+)")
# Textbooks multiply these with only a space between: 6C2 14C3.
COUNTING_TERM = r"(?:\(\d+[cp]\d+\)|\d+[cp]\d+)"
COUNTING_PRODUCT = re.compile(rf"(?<![\w.,^]){COUNTING_TERM}(?: {COUNTING_TERM})+(?![\d!^]|[.,]\d)")
# After a sign, dots stand for terms that were left out. After a digit they only trail off.
OMITTED_TERMS = r"(?:(?<=[-+*·x])|(?<=[-+*·x] ))(?:\.{3}|\\l?dots)|⋯|\\cdots"


class Token(NamedTuple):
    kind: Kind
    text: str
    spaced: bool  # Whether a space comes before it.


def tokenise(typed: str, units: tuple[str, ...] = ()) -> list[Token]:
    """`units` are words that may follow a number, such as "people"."""
    scanner, kinds = _scanner(units)
    text = _with_infix_counting(with_fractions_in_digits(_plain_characters(typed)))
    text = SPLIT_PRICE.sub(r"\1.\2€", text)
    if lone := LONE_DECIMAL.fullmatch(text):
        is_product = "·" in text and not text.endswith("%") and lone[1] != "0"
        text = text if is_product else f"{lone[1]}{lone[2] or '.'}{lone[3]}"
    tokens = []
    for found in scanner.finditer(text):
        name = found.lastgroup or ""
        kind = kinds[_with_spaces(found[name])] if name == "phrase" else Kind[name]
        tokens.append(Token(kind, found[name], found[0].startswith(" ")))
    return list(_without_tex_fractions(tokens))


@lru_cache(maxsize=256)
def _scanner(units: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, Kind]]:
    # A diagram's label may be "6" or "E", which must not be cut out of 36 or 6e-1.
    names = [_plain_characters(unit) for unit in units if len(unit) > 1 and unit[0].isalpha()]
    names += [singular for name in names for singular in singulars(name)]
    kinds = {_with_spaces(name): Kind.UNIT for name in names}
    for kind, phrases in PHRASES.items():
        kinds |= {_with_spaces(phrase): kind for phrase in phrases.split("|")}
    longest_first = sorted(kinds, key=len, reverse=True)
    alternatives = {
        "OMISSION": OMITTED_TERMS,
        "FILLER": rf"(?<![\d.,])(?:{PRECISION_NOTE})(?!{LETTER})|(?<=\d)\.{{2,}}",
        "NUMERAL": f"(?x:{NUMERAL})",
        "CHOOSE": r"(?:(?<=\d)|(?<=\d ))c(?= ?\d)",
        "ARRANGE": r"(?:(?<=\d)|(?<=\d ))p(?= ?\d)",
        # Anywhere but at the end, a p is more likely to be algebra.
        "PENCE": r"(?:(?<=\d)|(?<=\d ))p(?=\.?$)",
        "phrase": "|".join(map(_phrase_pattern, longest_first)),
        "UNKNOWN": rf"\\?{LETTER}+|\S",
    }
    pattern = "|".join(f"(?P<{name}>{one})" for name, one in alternatives.items())
    return re.compile(f" ?(?:{pattern})"), kinds


def _with_spaces(phrase: str) -> str:
    return re.sub(rf"(?<={LETTER})-(?={LETTER})", " ", phrase)


def _phrase_pattern(phrase: str) -> str:
    if not phrase[0].isalpha():
        ends_a_command = phrase[-1].isalpha()
        return re.escape(phrase) + (f"(?!{LETTER})" if ends_a_command else "")
    words = re.sub(rf"(?<={LETTER})\\ (?={LETTER})", "[ -]", re.escape(phrase))
    return rf"{words}(?!{LETTER})"


_CANONICAL = str.maketrans({one: symbol for symbol, many in LOOKALIKES.items() for one in many})


def _plain_characters(typed: str) -> str:
    """Lower case, with single spaces, ASCII digits and one character for each symbol."""
    if not typed.isascii():
        visible = "".join(character for character in typed if not _is_invisible(character))
        typed = unicodedata.normalize("NFKC", _spell_out_small_digits(visible))
        typed = re.sub(r"\d", lambda digit: str(int(digit[0])), typed)
    # TeX has its own way to write a word, a decimal comma and a mixed number.
    text = re.sub(r"\\text\{([^{}]*)\}", r" \1 ", typed.replace("{,}", ","))
    text = re.sub(r"(\d) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3", text)
    return " ".join(text.casefold().translate(_CANONICAL).split())


def _is_invisible(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return is_variation_selector or unicodedata.category(character) == "Cf"


def _spell_out_small_digits(text: str) -> str:
    """NFKC alone would turn 0.9² into 0.92, 1½ into 11/2, and 0.6₅ into 0.65."""
    fraction = rf"[¼-¾⅐-⅞]|{SUPERSCRIPT}+[⁄/∕]{SUBSCRIPT}+"
    counting = rf"(?:{SUPERSCRIPT}|{SUBSCRIPT})+[CcPp]{SUBSCRIPT}+"
    text = re.sub(rf"(\d+)\s?({fraction})", r"(\1+\2)", text)

    def spelled_out(found: re.Match[str]) -> str:
        if found["whole"]:
            return f"({found['whole']})"
        return f"^{found['exponent']}" if found["exponent"] else "_"

    return re.sub(
        rf"(?P<whole>{fraction}|{counting})|(?P<exponent>[⁻⁺]?{SUPERSCRIPT}+)|(?<=\d){SUBSCRIPT}",
        spelled_out,
        text,
    )


def _with_infix_counting(text: str) -> str:
    """Give each way of writing combinations and permutations as (5c2) or (5p2)."""
    text = INDICES_AROUND.sub(r"(\1\2\3)", text)
    text = INDICES_AFTER.sub(r"\1(\2;\3)", text)
    return COUNTING_PRODUCT.sub(_as_product, COUNTING_CALL.sub(_as_infix, text))


def _as_product(terms: re.Match[str]) -> str:
    return "".join(f"({term.strip('()')})" for term in terms[0].split())


def _as_infix(call: re.Match[str]) -> str:
    letter, arrangements, n, k = call.groups()
    sign = "p" if arrangements else letter or "c"
    return f"({n}{sign}{k})"


_TEX_OPERATORS = {r"\frac": "/", r"\dfrac": "/", r"\tfrac": "/", r"\binom": "choose"}


def _without_tex_fractions(tokens: list[Token]) -> Iterator[Token]:
    r"""Give \frac{a}{b} as ({a}/{b}), and \binom{n}{k} as ({n} choose {k})."""
    # For each open command: the depth of its braces, and what goes after each argument.
    waiting: list[tuple[int, list[Token]]] = []
    depth = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        sign = _TEX_OPERATORS.get(token.text)
        if sign and following and following.text == "{":
            between = Token(Kind.SLASH if sign == "/" else Kind.CHOOSE, sign, False)
            waiting.append((depth, [between, Token(Kind.CLOSE, ")", False)]))
            yield Token(Kind.OPEN, token.text, token.spaced)
            continue
        yield token
        depth += (token.text == "{") - (token.text == "}")
        if token.text == "}" and waiting and waiting[-1][0] == depth:
            yield waiting[-1][1].pop(0)
            if not waiting[-1][1]:
                waiting.pop()
