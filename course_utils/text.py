"""From raw text to words: remove markup, then split."""

import html
import re
import unicodedata

from course_utils.errors import CourseError

# An inline tag may stand inside a word, so it leaves nothing. Any other tag leaves a space.
_INLINE = set(
    "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr s samp small span strike "
    "strong sub sup time tt u var wbr".split()
)
BLOCK_TAGS = set(
    "article aside blockquote body br caption center dd div dl dt figure footer form h1 h2 h3 h4 "
    "h5 h6 head header hr html img input li link meta nav ol option p pre section table tbody td "
    "th thead title tr ul".split()
)
_UNSEEN = re.compile(
    r"<(?:!--(?:(?!<!--).)*?-->|(script|style)\b(?:(?!<\1).)*?</\1\s*>|(?:!doctype|\?xml)[^<>]*>)",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(r"""<(/?)([a-zA-Z][\w:-]*+)(\s(?:"[^"<]*"|'[^'<]*'|[^<>])*+|/)?>""")
# In a real tag each word is name=value, or one of the few attributes that stand alone.
_ATTRIBUTES = re.compile(
    r"""(?:\s*+(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S++)|(?:noshade|nowrap|checked|selected"""
    r"""|disabled|hidden|required|readonly|multiple|compact|ismap|border|clear)\b))*+""",
    re.IGNORECASE,
)
_CLOSING_TAG = re.compile(r"</([\w:-]+)>")
_ENTITY = re.compile(r"&#?\w{1,32};")  # only with its semicolon, so that ?a=1&copy=2 survives
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def clean(markup: str) -> str:
    """The text that a reader would see: no HTML tags, entities decoded, single spaces.

    What only resembles a tag stays, and so does a bare address.

    >>> clean("Un<b>believ</b>able.<br /><br />Fish &amp; chips, I <3 you")
    'Unbelievable. Fish & chips, I <3 you'
    """
    _require_string(markup)
    if "<" in markup:
        closed = {name.lower() for name in _CLOSING_TAG.findall(markup)}

        def replace(tag: re.Match[str]) -> str:
            name, rest = tag[2].lower(), (tag[3] or "").strip()
            is_known = name in _INLINE or name in BLOCK_TAGS
            is_markup = name in closed or rest.endswith("/") or '="' in rest
            if is_markup or is_known and _ATTRIBUTES.fullmatch(rest):
                return "" if name in _INLINE else " "
            return tag[0]  # as in "x <b and y> z" or "<sigh>"

        markup = _TAG.sub(replace, _UNSEEN.sub(" ", markup))
    if "&" in markup:
        markup = _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup)
    return " ".join(markup.split())


# These count as part of a word only between two letters: the apostrophe, the zero-width joiners
# of Persian and Indian scripts, Catalan's middle dot, and Hebrew's geresh and gershayim.
_JOINERS = "'\u200c\u200d\u00b7\u05f3\u05f4"
_LOOSE_JOINER = re.compile(f"[{_JOINERS}](?:(?<![^ {_JOINERS}].)|(?![^ {_JOINERS}]))")


class _WordCharacters(dict[int, str]):
    """A table for str.translate that turns all but the characters of words into spaces."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        kind = unicodedata.category(character)
        if "VARIATION SELECTOR" in unicodedata.name(character, ""):
            character = ""  # only chooses how an emoji is drawn
        elif not (kind[0] == "L" or kind in ("Mn", "Mc", "Nd", "Nl") or character in _JOINERS):
            character = " "
        self[code] = character
        return character


_TABLE = _WordCharacters({ord(apostrophe): "'" for apostrophe in "’‘ʼ´`"})
_TABLE.update({ord(invisible): "" for invisible in "\u00ad\u2060\u200e\u200f"})


def tokenize(string: str) -> list[str]:
    """Lower-case words and numbers, in any script that puts spaces between its words.

    Every spelling of a word in capitals or small letters gives one token. Without knowing the
    language, that also joins a few different words: German Maße and Masse, Turkish kır and kir.

    >>> tokenize("It isn’t bad, Amélie: 9/10!")
    ['it', "isn't", 'bad', 'amélie', '9', '10']
    """
    _require_string(string)
    # NFKC gives one spelling to letters that Unicode can write in several ways, such as é and ﬁ.
    words = unicodedata.normalize("NFKC", string.translate(_TABLE))
    if not words.isascii():  # by way of capitals, where ı meets i, and ß meets ss
        words = words.casefold().upper().lower().replace("i\u0307", "i")
        words = unicodedata.normalize("NFC", words)
    words = words.lower()
    return _LOOSE_JOINER.sub(" ", words).split()


def terms(string: str) -> list[str]:
    """Like `tokenize`, but a script without spaces gives its characters and their pairs.

    >>> terms("Wifi很慢")
    ['wifi', '很', '慢', '很慢']
    """
    tokens = tokenize(string)
    if string.isascii():
        return tokens
    found = []
    for part in re.findall(
        f"{UNSPACED.pattern}+|(?:(?!{UNSPACED.pattern})[^ ])+", " ".join(tokens)
    ):
        found += [*part, *map(str.__add__, part, part[1:])] if UNSPACED.match(part) else [part]
    return found


def size(string: str) -> int:
    """A length that is fair between scripts: a character of one without spaces counts as three."""
    return len(string) + 2 * len(UNSPACED.findall(string))


def is_other_script(string: str) -> bool:
    """Whether a third or more of a text is not in the Latin alphabet, or it has only emoji.

    >>> [is_other_script(string) for string in ["Café 👍", "Хорошо", "iPhone 很好", "👍"]]
    [False, True, True, True]
    """
    if string.isascii():
        return False
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKC", string)))
    others = re.sub("[\0-\u02ff\u1e00-\u1eff]", "", letters)
    return (
        3 * size(others) >= size(letters)
        if letters
        else bool(re.search("[\u2600-\U0001faff]", string))
    )


def _require_string(value: object) -> None:
    if not isinstance(value, str):
        raise CourseError(
            f"Expected one string, but got a {type(value).__name__}: {value!r:.60}. "
            "For many texts, call the function on each of them."
        )
