"""What one line of a text list says by itself, before its neighbours are considered."""

import re
from dataclasses import dataclass
from typing import Final

from peers.decks.decklist import DeckError, parse_count, quote
from peers.decks.zones import Zone, is_category, zone_named, zone_of_tags

_HEADING: Final = re.compile(
    r"[\W_]*(?:\d+x? )?(?P<words>[^\W\d_].*?)(?:[ :(\[–—-]+x?\d+(?: cards?)?(?:, \d+ distinct)?)?[\W_]*", re.IGNORECASE
)
_PREFIX: Final = re.compile(r"(?P<zone>[^:\d]+?) ?: ?(?P<rest>.+)|(?P<short>SB) (?P<counted>\d.*)", re.IGNORECASE)
# A lone capital X after a space begins a name, as in `1 X Marks the Spot`.
_LEADING_COUNT: Final = re.compile(
    r"(?P<count>[x×]\d+|[-−+]?\d+(?:[.,]\d\d?)?\.?)(?: ?[x×] |X |[x×](?=[A-Z])|(?: -|:)? )(?P<name>.+)"
)
_TRAILING_COUNT: Final = re.compile(r"(?P<name>.+?) \(?(?P<count>[xX×] ?\d+|\d+[x×])\)?")
_NUMBER_IN_NAME: Final = re.compile(r"\+\d|(?:19\d\d|20[0-3]\d) [^\sx×]\S* \w")
_LEADING_SET: Final = re.compile(r"\[\w{0,8}(?:[:#][^\]]*)?\] ?(?=.)")
_SET: Final = r"\((?:[A-Z\d_]{2,8}|[a-z\d]{2,6})(?:[ :#-]\d+\w?)?\)"
_COLLECTOR_NUMBER: Final = r"(?![x×]\d|\d+[x×]$)#?(?:\w{1,6}-)?[A-Za-z★]{0,3}\d[^\s()]{0,8}"
# What programs write after a name. Brackets that hold words, as in `Hazmat Suit (Used)`, are none of these.
_SUFFIXES: Final = [
    re.compile(pattern + "$")
    for pattern in (
        r" \^[^^]*\^",  # Archidekt's colour label
        r" #(?!\d+ [*\[])(?: ?!(?P<tags>\w+))?.*",  # Moxfield's tags, or a comment
        r" \*(?P<tags>[\w:-]+)\*",  # *F*, *E*, *CMDR*
        rf" ?\[(?P<tags>[^\[\]]*)\](?: {_COLLECTOR_NUMBER})?",  # categories, or a set
        rf" ?\(\w{{0,8}}\) (?:{_COLLECTOR_NUMBER}|[★†])(?: //.*)?",  # a set and its collector number
        rf" {_SET}(?: [A-Z]{{1,3}})?",
        r" \((?:\d{1,4}|F|(?i:foil|etched))?\)",  # an art number or a finish
        r" <[^<>]*>| [★†]",  # a variant
        r" (?:[$€£] ?\d[\d.,]*|\d[\d.,]* ?(?:€|tix))",  # a price
        r"\|\w{2,8}(?:\|\w+)?",  # Forge's set and art number
    )
]
# Words after a collector number, or in lower case after two slashes.
_REMARKS: Final = [
    re.compile(rf"(?P<name>.+? {_SET} {_COLLECTOR_NUMBER}) (?P<remark>.+)"),
    re.compile(r"(?P<name>[A-Z].*?) // ?(?P<remark>[a-z].*)"),
]


@dataclass(frozen=True)
class Heading:
    """The header of a zone or, with no zone, of a category."""

    zone: Zone | None


@dataclass(frozen=True)
class Card:
    name: str
    count: int | None
    zone: Zone | None
    bare: bool  # Nothing but words, so it may as well be a title.
    doubt: str = ""


def parse_heading(text: str) -> Heading | None:
    """Read headers like `Sideboard:`, `Creatures (12)`, `== Lands ==` and `// 15 Sideboard`."""
    match = _HEADING.fullmatch(text) if len(text) < 120 else None
    if match and ((zone := zone_named(match["words"])) or is_category(match["words"])):
        return Heading(zone)
    return None


def parse_card(line: int, text: str) -> Card:
    zone, rest = _take_zone(re.sub(r"^[-*•] ", "", text))
    count, doubt = None, ""
    if leading := _LEADING_COUNT.fullmatch(rest):
        if _NUMBER_IN_NAME.match(rest):
            doubt = f"read the number in {quote(rest)} as part of the name; put a count before it to be sure"
        else:
            count, rest = parse_count(line, leading["count"]), leading["name"]
    if leading_set := _LEADING_SET.match(rest):
        rest = rest[leading_set.end() :]
    name, tagged = _strip_suffixes(rest)
    if count is None and (trailing := _TRAILING_COUNT.fullmatch(name)):
        count = parse_count(line, trailing["count"].replace(" ", ""))
        name, tagged = _strip_suffixes(trailing["name"], tagged)
    if remark := next((found for pattern in _REMARKS if (found := pattern.fullmatch(name))), None):
        name, tagged = _strip_suffixes(remark["name"], tagged)
        doubt = f"read {quote(remark['remark'])} as a comment, not as part of the name"
    if re.fullmatch(r"\d+ ?[x×]", name) or (count is not None and re.fullmatch(rf"{_SET}.*|\[\w*\]", name)):
        raise DeckError(f"line {line}: {quote(text)} has a count but no card name")
    return Card(name, count, zone or tagged, bare=name == text, doubt=doubt)


def _take_zone(text: str) -> tuple[Zone | None, str]:
    match = _PREFIX.fullmatch(text)
    if match and (zone := zone_named(match["zone"] or match["short"])):
        return zone, match["rest"] or match["counted"]
    return None, text


def _strip_suffixes(text: str, zone: Zone | None = None) -> tuple[str, Zone | None]:
    """The name at the start of `text`, and the zone that its tags give. Programs differ in the order of suffixes."""
    while match := next((found for suffix in _SUFFIXES if (found := suffix.search(text, 1))), None):
        text = text[: match.start()]
        zone = zone or zone_of_tags(match.groupdict().get("tags") or "")
    return text, zone
