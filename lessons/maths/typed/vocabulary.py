"""The symbols and words, in English and French, that can be part of a typed answer."""

from enum import Enum, auto


class Kind(Enum):
    """What a token does."""

    NUMERAL = auto()
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    SLASH = auto()
    DIVIDE = auto()  # The ÷ sign, which people put between two fractions.
    OVER = auto()  # A division in words, which may stand for a long fraction bar.
    OUT_OF = auto()
    AMONG = auto()  # "2 parmi 5" is two out of five, and also five choose two.
    OF = auto()
    COLON = auto()
    POWER = auto()
    ROOT = auto()
    FACTORIAL = auto()
    CHOOSE = auto()
    ARRANGE = auto()
    PERCENT = auto()
    PER_MILLE = auto()
    PENCE = auto()
    CURRENCY = auto()  # Changes no value, but shows that a number is not in pence.
    OPEN = auto()
    CLOSE = auto()
    EQUALS = auto()  # Whatever comes before it may be a label.
    RESTATES = auto()  # Starts the same answer in another form.
    AGAINST = auto()
    LEAD_IN = auto()  # Means nothing before a number, but might be algebra after one.
    FILLER = auto()  # Means nothing anywhere.
    UNIT = auto()
    INEQUALITY = auto()
    OMISSION = auto()  # The dots in 1 + 2 + … + 10.
    UNKNOWN = auto()


# Each symbol that the tokeniser knows, and the look-alikes that keyboards and pastes give for it.
LOOKALIKES = {
    "-": "−‐‑‒–—―⁃➖",
    "+": "➕",
    "*": "×✕✖⨯∗⋆✱",
    "·": "⋅∙•・",
    "/": "⁄∕⧸",
    "÷": "➗",
    ":": "∶",
    "(": "[⟨【",
    ")": "]⟩】",
    "=": "≈≃≅~∼≐→⇒",
    "%": "٪",
    ".": "٫。",
    ",": "٬、",
    "'": "’‘ʼ",
    '"': "“”«»",
}

# Phrases are separated by "|". A hyphen in a phrase may be typed as a space.
PHRASES = {
    Kind.PLUS: "+|plus",
    Kind.MINUS: "-|minus|moins",
    Kind.TIMES: r"*|·|x|times|multiplied by|fois|multiplié par|\times|\cdot",
    Kind.SLASH: "/",
    Kind.DIVIDE: r"÷|divided by|divisé par|\div",
    Kind.OVER: r"over|\over",
    Kind.OUT_OF: "out of|outof|in|per|sur|pour|sur un total de",
    Kind.AMONG: "parmi",
    Kind.OF: "of|de|des",
    Kind.COLON: ":|to|contre|à",
    Kind.POWER: "^|**|to the power|to the power of|puissance",
    Kind.ROOT: r"√|sqrt|root|square root of|racine|racine de|racine carrée de|\sqrt",
    Kind.FACTORIAL: "!",
    Kind.CHOOSE: r"choose|ncr|\choose",
    Kind.ARRANGE: "npr",
    Kind.PERCENT: r"%|\%|percent|per-cent|percentage|pct|pc|pour-cent|pourcent|pourcents|p. cent",
    Kind.PER_MILLE: "‰|per mille|pour mille",
    Kind.PENCE: "pence|penny|centime|centimes|cts",
    Kind.CURRENCY: "£|€|pound|pounds|gbp|euro|euros|eur",
    Kind.OPEN: r"(|{|\left(",
    Kind.CLOSE: r")|}|\right)",
    Kind.EQUALS: (
        r"=|=>|->|\approx|is|are|equals|makes|gives|which is|which makes|that is|that's|it's|its|"
        "it is|est|est de|sont|sont de|c'est|vaut|égale|fait|font|donne"
    ),
    Kind.RESTATES: ",|;|or|so|i.e.|ie|therefore|ou|soit|donc|c'est-à-dire",
    Kind.AGAINST: "against",
    Kind.LEAD_IN: "a|an|c.|ca|ca.|un|une|il y a|there|i get|i got|i think|je trouve",
    Kind.FILLER: (
        r"""...|"|'|$|\(|\)|\left|\right|\,|\;|\ |\ldots|\dots|the|every|all|les|"""
        "about|approx|approx.|approximately|around|roughly|nearly|almost|exactly|ish|rounded|"
        "environ|env.|à peu près|approximativement|exactement|arrondi|"
        "chance|chances|de chance|de chances|probability|probabilité|odds|cote|"
        "likely|more likely|as likely|plus probable|in favour|in favor|of the time|du temps|des cas"
    ),
    Kind.INEQUALITY: r"<|>|<=|>=|≤|≥|≠|\le|\ge|\neq",
}

_DIGITS = r"(?:\d|one|two|three|four|deux|trois|quatre)"
_PLACES = (
    r"s\.? ?f\.?|d\.? ?p\.?|c\.? ?s\.?|sig(?:nificant|\.)? ?fig(?:ure)?s?\.?|decimal places?|"
    r"decimals|décimales?|chiffres significatifs|chiffres après la virgule"
)
_FRENCH_PLACES = r"dixième|centième|millième|dix-millième|pour ?cent"
# A note on how the answer was rounded, such as "to 3 s.f." or "à 0,01 près".
PRECISION_NOTE = "|".join(
    [
        rf"(?:(?:correct )?to |à |avec )?{_DIGITS} ?(?:{_PLACES})",
        r"to the nearest (?:per ?cent|%|whole number|integer|tenth|hundredth|thousandth)",
        r"à (?:0[.,]0*1|10 ?\^? ?\(?-\d\)?|0?[.,]?1 ?%|l'unité) près",
        rf"au (?:{_FRENCH_PLACES})(?: près)?|à l'unité",
    ]
)
