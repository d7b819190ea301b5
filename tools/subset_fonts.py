"""Cut STIX Two down to the characters the site uses.

Usage: python tools/subset_fonts.py FOLDER, where FOLDER holds the three TTF files named below.
"""

import string
import sys
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

OUTPUT = Path(__file__).parent.parent / "static/site/fonts"
ROMAN = "STIXTwoText[wght].ttf"
ITALIC = "STIXTwoText-Italic[wght].ttf"
MATH = "STIXTwoMath-Regular.ttf"

# The italic sets emphasis and variables. The roman also sets capitals, names and typed answers.
WORDS = (
    "20,21,25,27-29,2b-3b,3f,41-5a,61-7a,a0,ab,bb,c0,c9,e0,e2,e7-eb,ee,ef,f4,f9,fb,153,"
    "2013,2019,201c,201d"
)
ALL_TEXT = f"{WORDS},22-24,26,2a,3c-3e,40,5e,a3,b7,c8,ca,d7,f6,f7,2026,20ac,2212"
# Digits and upright letters come from the roman face, and variables from the italic.
OPERATORS = (
    "21,25,28-2f,3a,3c-3e,a0,d7,f7,202f,2032,2190,2192,2212,2223,2229,222a,2248,2260,2264,2265"
)
# A browser sets λ, μ, ξ, π and σ from the mathematical italic block.
GREEK = "3a9,3bb,3bc,3be,3c0,3c3,1d706,1d707,1d709,1d70b,1d70e"
RARE_SIGNS = f"{GREEK},7e,212c,2205,2208,2282,2286,22ef"
# Only a page with a rare sign loads this font, or one with a root, sum or brace in its many sizes.
TALL_MATHS = (
    f"{OPERATORS},{RARE_SIGNS},30-39,5b,5d,7b-7d,af,2015,203e,210e,220f,2211,221a,1d434-1d467"
)
# The copyright, the family, the style and where to find the licence.
KEPT_NAMES = [0, 1, 2, 14]


def cut(font: TTFont, characters: str, features: list[str]) -> TTFont:
    options = subset.Options(layout_features=features, hinting=False, name_IDs=KEPT_NAMES)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    return font


def text_face(
    file: Path, characters: str, weights: int | tuple[int, int], features: list[str]
) -> TTFont:
    return instantiateVariableFont(cut(TTFont(file), characters, features), {"wght": weights})


def with_variables(italic: TTFont) -> TTFont:
    """Browsers set a variable from the mathematical italic block, so point that at the letters."""
    glyphs = dict(italic.getBestCmap())
    for point in [*range(0x1D434, 0x1D468), 0x210E]:
        letter = unicodedata.normalize("NFKC", chr(point))
        if letter in string.ascii_letters:
            glyphs[point] = glyphs[ord(letter)]
    table = type(italic["cmap"].tables[0]).newSubtable(12)
    table.platformID, table.platEncID, table.language, table.cmap = 3, 10, 0, glyphs
    italic["cmap"].tables.append(table)
    return italic


def main(folder: Path) -> None:
    fonts = {
        "text": text_face(folder / ROMAN, ALL_TEXT, (400, 600), ["kern", "liga"]),
        "text-italic": with_variables(text_face(folder / ITALIC, WORDS, 400, [])),
        "math": cut(TTFont(folder / MATH), OPERATORS, []),
        "math-tall": cut(TTFont(folder / MATH), TALL_MATHS, []),
    }
    for name, font in fonts.items():
        font.flavor = "woff2"
        font.save(OUTPUT / f"stix-two-{name}.woff2")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
