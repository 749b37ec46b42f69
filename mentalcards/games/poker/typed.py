"""Amounts as people type them, such as `$20`, `0.25/0.50`, `5-10` or `1,000/2,000`, turned into whole chips.

The rules read only chips. A value that is no amount at all is left for them to refuse.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any, Final, NamedTuple

from mentalcards.games.poker.nights.house import money_text
from mentalcards.games.poker.options import require

_SINGLE: Final = ("stack", "min_stack", "max_stack", "ante", "bring_in", "min_bet", "small_bet", "big_bet")
_LISTS: Final = ("blinds", "antes", "stacks")
_PRICES: Final = ("chip_value", "entry")
_AMOUNT: Final = re.compile(r"([$€£¥]?)\s*([0-9.,]{0,20}[0-9])\s*([$€£¥]?)")
_SEPARATOR: Final = re.compile(r"/|(?<=\S)\s*[-\N{EN DASH}]")
_THOUSANDS: Final = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_STACKS_IN_THOUSANDS: Final = re.compile(r"[1-9][0-9]?,[0-9]{3}(,\s*[1-9][0-9]?,[0-9]{3})*")
_CENT: Final = Decimal("0.01")
_BIG_BLINDS_IN_A_STACK: Final = 100


class _Typed(NamedTuple):
    amounts: Sequence[Decimal]
    is_money: bool


def in_chips(given: Mapping[str, str], chip_value: str | None, tournament: bool) -> dict[str, str]:
    """A new table has no `chip_value` yet. Unless one is given, its chips are worth what its stakes need."""
    spelled, is_new_table = dict(given), chip_value is None
    for key in _PRICES:
        if typed := _read(key, given.get(key, "")):
            spelled[key] = money_text(typed.amounts[0])
    if levels := given.get("levels"):
        spelled["levels"] = _levels(levels)
    if "payouts" in given:
        spelled["payouts"] = _SEPARATOR.sub("/", given["payouts"])
    stakes = {key: typed for key in given if key in (*_SINGLE, *_LISTS) and (typed := _read(key, given[key]))}
    value = Decimal(1)
    if in_money := [key for key, typed in stakes.items() if typed.is_money]:
        require(not tournament, f"{in_money[0]} is in chips at a tournament; give the price in money as entry=20")
        if is_new_table and "chip_value" not in given:
            spelled["chip_value"] = money_text(value := _chip_for(stakes))
        else:
            value = _chip_value(spelled.get("chip_value", chip_value or ""), stakes, in_money[0])
        if is_new_table and not stakes.keys() & {"stack", "stacks", "min_stack", "max_stack"}:
            bets = stakes.get("blinds") or stakes.get("small_bet")
            stakes |= {"stack": _Typed([_BIG_BLINDS_IN_A_STACK * max(bets.amounts[:2])], True)} if bets else {}
    return spelled | {key: _chips(key, typed, value) for key, typed in stakes.items()}


def check_plain(options: Mapping[str, Any]) -> None:
    """For a change that a program proposes unspelled: 1,000/2,000 must not pass for four amounts."""
    for key in _LISTS:
        text = options.get(key, "")
        require(not ("," in text and "/" in text) and not re.search(",0[0-9]", text), _ambiguous(key, text[:40]))


def check_big_blind_ante(options: Mapping[str, Any]) -> None:
    """The rules would have everyone pay that ante. They stay as they are, for the tables that are stored."""
    require(
        not (options["big_blind_ante"] and options["ante"]) or bool(options["levels"] or options.get("antes")),
        f"big_blind_ante is for the antes in levels: give levels, or antes=0/{options['ante']} in place of ante",
    )


def _chip_for(stakes: Mapping[str, _Typed]) -> Decimal:
    amounts = [amount for typed in stakes.values() for amount in typed.amounts]
    return Decimal(1) if "blinds" in stakes and not any(amount % 1 for amount in amounts) else _CENT


def _chip_value(text: str, stakes: Mapping[str, _Typed], in_money: str) -> Decimal:
    typed = _read("chip_value", text)
    require(typed is not None and typed.amounts[0] > 0, f"chip_value is an amount above 0, not {text[:40]!r}")
    assert typed
    for key, other in stakes.items():
        require(
            other.is_money or typed.amounts[0] == 1 or not any(other.amounts),
            f"{key} could be chips or money, since {in_money} is in money: give both in chips, or both with a $",
        )
    return typed.amounts[0]


def _chips(key: str, typed: _Typed, value: Decimal) -> str:
    for amount in typed.amounts:
        require(not amount % value, f"{key} holds {amount}, which is no whole number of chips worth {value}")
    return "/".join(str(int(amount / value)) for amount in typed.amounts)


def _levels(text: str) -> str:
    """Where a semicolon or a space parts the levels, a comma may stand within an amount."""
    parts = re.split(r"\s*;\s*|,\s+|(?<=[0-9])\s+(?=[0-9])", text.strip())
    if len(parts) == 1 and text.count(",") and not all(_SEPARATOR.search(part) for part in text.split(",")):
        require(len(_SEPARATOR.findall(text)) < 2, "levels is ambiguous: write 1000 for 1,000, or part levels with ;")
    elif len(parts) == 1:
        parts = text.split(",")
    levels = [typed for part in parts if (typed := _read("levels", part))]
    require(not any(typed.is_money for typed in levels), "levels is in chips; give the price in money as entry=20")
    return ",".join(_chips("levels", typed, Decimal(1)) for typed in levels) if len(levels) == len(parts) else text


def _read(key: str, text: str) -> _Typed | None:
    is_list = key in (*_LISTS, "levels")
    words = _SEPARATOR.split(text) if is_list else [text]
    if is_list and len(words) == 1:
        words = text.split(",")
        # 50,100 is a common pair of blinds, but 12,500 is far more likely one stack than two.
        require(key != "stacks" or not _STACKS_IN_THOUSANDS.fullmatch(text), _ambiguous(key, text[:40]))
        for before, after in pairwise(words):
            could_be_one = re.fullmatch(r"0[0-9]+", after) or re.fullmatch(r"\D?[1-9],[0-9]{3}", f"{before},{after}")
            require(not could_be_one, _ambiguous(key, f"{before},{after}"))
    found = [match for word in words if (match := _AMOUNT.fullmatch(word.strip()))]
    if len(found) < len(words):
        return None
    has_sign = any(match[1] or match[3] for match in found)
    # In 25/50,100 the comma parts two amounts, and in 12,500/25,000 it does not.
    commas_are_inside = has_sign or not is_list or bool(_THOUSANDS.fullmatch(found[0][2]))
    numbers = [_number(key, match[2], commas_are_inside) for match in found]
    if not all(re.fullmatch(r"[0-9]*\.?[0-9]+", number) for number in numbers):
        return None
    return _Typed([*map(Decimal, numbers)], has_sign or any("." in number for number in numbers))


def _number(key: str, digits: str, commas_are_inside: bool) -> str:
    """With a point for decimals, and nothing between thousands."""
    require(not re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", digits), _ambiguous(key, digits))
    if _THOUSANDS.fullmatch(digits) and (commas_are_inside or digits[1] == "," or ",0" in digits):
        return digits.replace(",", "")
    if re.fullmatch(r"0,[0-9]+", digits) or (commas_are_inside and re.fullmatch(r"[0-9]+,[0-9]{1,2}", digits)):
        return digits.replace(",", ".")
    require("," not in digits, _ambiguous(key, digits))
    return digits


def _ambiguous(key: str, text: str) -> str:
    return f"{key} is ambiguous at {text!r}: write 1500 for thousands, 1.50 for decimals, and / between amounts"
