"""The audit. A transcript must be exactly what a referee would have written: each line in its place, and no other."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from io import BytesIO, IOBase
from typing import BinaryIO, NamedTuple, TypeAlias

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.audit.absences import Absences, unfinished_deal
from mentalcards.audit.findings import Audit, Verdict
from mentalcards.audit.marks import Marks
from mentalcards.audit.reading import SourceLine, exhibits, read_lines
from mentalcards.errors import FormatError
from mentalcards.games import find_game
from mentalcards.referee import events
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.outputs import Accepted, Aside, BetweenDeals, Recorded, Resent, Rewound
from mentalcards.referee.referee import Referee
from mentalcards.referee.seating.bookkeeping import last_ending, tally_of
from mentalcards.referee.seating.founding import Founding, found
from mentalcards.referee.seating.tally import by_fingerprint
from mentalcards.rules import Game, Player, View
from mentalcards.seat import Seat, Signer, Vault

Observer: TypeAlias = Callable[[events.Event, int, Callable[[], View]], object]
"""Called with each event, the number of the line that caused it, and a function that gives a spectator's view."""

_WHY_NOT = {
    Reception.FORGED: ("bad_signature", "its signature does not match its text"),
    Reception.DUPLICATE: ("repeated_line", "it repeats an earlier line"),
    Reception.UNPLACED: (
        "unplaced_line",
        "it does not follow from the lines before it, so some are missing, moved or from another table",
    ),
    Reception.UNREADABLE: ("needless_line", "it has no place in this game"),
    Reception.IGNORED: ("needless_line", "it has no place in this game"),
}


def audit_transcript(
    transcript: BinaryIO | bytes, games: Iterable[Game] = (), observer: Observer | None = None
) -> Audit:
    """Judge a transcript as it streams past. `games` are looked in first for the game that it names."""
    stream = BytesIO(transcript) if isinstance(transcript, bytes) else transcript
    start = stream.tell() if isinstance(stream, IOBase) and stream.seekable() else None
    audit = _judge(read_lines(stream), tuple(games), observer)
    if start is not None and audit.line and (len(audit.evidence) > 1 or audit.code == "two_lines_for_one_place"):
        lines = exhibits(stream, start, audit.line, audit.evidence)
        return replace(audit, evidence=tuple(lines.values()), evidence_lines=tuple(lines))
    return audit


def _judge(sources: Iterator[SourceLine], own: tuple[Game, ...], observer: Observer | None) -> Audit:
    if not (first := next(sources, None)):
        return Audit("damaged", "this is not a transcript: it is empty", code="empty")
    try:
        founding = found(Line.parse(first.text), lambda name, version: find_game(name, own, version))
    except FormatError as error:
        return _no_transcript(first, _Damage(first.number, error.code, str(error)))
    if isinstance(founding, Reception):
        return _no_transcript(first, _Damage(first.number, *_WHY_NOT[founding]))
    if isinstance(founding, events.Outcome):
        audit = Audit("cheating", founding.reason, digest=founding.digest)
        return replace(_blamed(audit, founding, first.number), players=tuple(filter(None, [founding.culprit])))
    return _Auditor(founding, first.number, observer).run(sources)


class _Damage(NamedTuple):
    number: int
    code: str
    why: str


def _no_transcript(first: SourceLine, damage: _Damage) -> Audit:
    reason = f"this is not a transcript, or its first line is damaged: {damage.why}"
    return Audit("damaged", reason, line=first.number, code=damage.code)


def _blamed(audit: Audit, outcome: events.Outcome, line: int) -> Audit:
    return replace(
        audit, culprit=outcome.culprit, line=line, message=outcome.message, code=outcome.code, evidence=outcome.evidence
    )


class _Auditor:
    def __init__(self, founding: Founding, number: int, observer: Observer | None) -> None:
        self._referee, self._observer = Referee(founding, is_audit=True), observer
        self._no_code = founding.game_error
        self._seat = Seat(self._referee, Signer(Vault()))
        self._unrecorded = deque([(founding.line.content, number)])
        self._numbers = array("L")
        self._out_of_order: _Damage | None = None
        self._absences, self._marks = Absences(), Marks()
        self._referee.state.series.endings = self._marks.endings
        self._left_out: dict[Player, None] = {}
        self._take_outputs(number)

    def run(self, sources: Iterable[SourceLine]) -> Audit:
        # A line that fits nowhere is damage, unless the next line makes the two of them evidence against their signer.
        suspect: _Damage | None = None
        for source in sources:
            try:
                reception = self._read(source)
            except FormatError as error:
                if not source.ended and not suspect and self._could_be_torn(source):
                    break
                return self._damaged(suspect or _Damage(source.number, error.code, str(error)))
            outcome = self._referee.outcome
            if outcome and outcome.status == "cheating":
                return self._cheating(outcome)
            if self._out_of_order and self._out_of_order.number == source.number:
                return self._damaged(suspect or self._out_of_order)
            if suspect or (outcome and outcome.status == "abandoned"):
                break
            if self._out_of_order:
                suspect = self._out_of_order
            elif reception is not Reception.ACCEPTED:
                suspect = _Damage(source.number, *_WHY_NOT[reception])
        return self._damaged(suspect) if suspect else self._end()

    def _could_be_torn(self, source: SourceLine) -> bool:
        """Whether this could be the start of a line whose writer stopped short."""
        return not self._referee.outcome and f"mc{self._referee.state.version} ".startswith(source.text[:4])

    def _read(self, source: SourceLine) -> Reception:
        line = Line.parse(source.text)
        self._unrecorded.append((line.content, source.number))
        reception = self._seat.receive(line)
        self._take_outputs(source.number)
        if (
            reception is Reception.ACCEPTED
            and line.at.round == ASIDE_ROUND
            and (line.content, source.number) in self._unrecorded
        ):
            return Reception.IGNORED
        # Which numbers a referee finds too old to keep is its own affair, and must not decide a verdict.
        is_ours = line.version == self._referee.state.version
        is_regroup = line.at.round == REGROUP_ROUND and len(line.text) <= limits.REGROUP_BYTES
        if reception is Reception.IGNORED and is_regroup and self._referee.attempts and is_ours:
            is_repeated = sum(content == line.content for content, _ in self._unrecorded) > 1
            return reception if self._referee.outcome or is_repeated else Reception.ACCEPTED
        return reception

    def _take_outputs(self, number: int) -> None:
        for output in self._seat.take_outputs():
            if isinstance(output, Recorded):
                self._match(output.line)
            elif isinstance(output, Rewound):
                self._out_of_order = _Damage(number, "out_of_order", "it cites a history that ends sooner")
                return
            elif isinstance(output, Aside):
                if isinstance(output.message, lang.Back) and output.line.seat in self._referee.state.seating.out:
                    self._left_out[self._referee.state.player(output.line.seat)] = None
            elif not isinstance(output, Accepted | Resent | BetweenDeals):
                self._absences.hear(output)
                if self._observer:
                    self._observer(output, number, self._seat.view)

    def _match(self, line: Line) -> None:
        entry = next(entry for entry in self._unrecorded if entry[0] == line.content)
        if entry != self._unrecorded[0] and not self._out_of_order:
            self._out_of_order = _Damage(self._unrecorded[0][1], "out_of_order", "it is out of order")
        self._unrecorded.remove(entry)
        self._numbers.append(entry[1])
        if not self._referee.outcome or self._referee.outcome.status != "cheating":
            self._marks.note(line, entry[1], self._referee.state)

    def _end(self) -> Audit:
        referee = self._referee
        waiting = ", ".join(str(player) for player in self._seat.view().waiting_for)
        reason = "it stops before the players signed an end to the game"
        referee.stop("abandoned", f"{reason}; next to speak: {waiting}" if waiting else reason)
        self._take_outputs(0)
        assert referee.outcome
        if referee.outcome.status == "cheating":
            return self._cheating(referee.outcome)
        if self._out_of_order:
            return self._damaged(self._out_of_order)
        reason = referee.outcome.reason if referee.outcome.status != "complete" else ""
        if referee.state.game is None:
            unjudged = f"{self._no_code}; signatures, digests, shuffles and keys hold, but no move was checked"
            return self._verdict("incomplete", f"{reason}; {unjudged}" if reason else unjudged, "game_missing")
        if referee.outcome.status != "complete":
            audit = self._verdict("incomplete", reason, "game_failed" if referee.game_error else "unfinished")
            return self._with_unfinished_deal(audit)
        signed = "every player signed the result"
        if unsigned := referee.outcome.unsigned:
            signers = ", ".join(str(referee.state.player(seat)) for seat in referee.state.seating.voters)
            signed = f"{signers} signed the result, which {', '.join(map(str, unsigned))} did not"
        return self._verdict("fair", f"every signature, shuffle, key and move holds, and {signed}")

    def _cheating(self, outcome: events.Outcome) -> Audit:
        assert outcome.line
        audit = _blamed(self._verdict("cheating", outcome.reason), outcome, self._numbers[outcome.line - 1])
        # Or a loser's ally could undo a deal by convicting itself.
        return self._with_unfinished_deal(audit)

    def _with_unfinished_deal(self, audit: Audit) -> Audit:
        if not (unfinished := unfinished_deal(self._referee)):
            return audit
        provisional = by_fingerprint(unfinished.scores)
        cut_short = (replace(deal, because_of=unfinished.awaited, scores=provisional) for deal in audit.tally.cut_short)
        return replace(audit, unfinished=unfinished, tally=replace(audit.tally, cut_short=tuple(cut_short)))

    def _damaged(self, damage: _Damage) -> Audit:
        # Evidence that came before the damage stands, also in a proof that was waiting for the rest of its shuffle.
        self._referee.check_proofs()
        self._take_outputs(0)
        if self._referee.outcome and self._referee.outcome.status == "cheating":
            return self._cheating(self._referee.outcome)
        reason = f"line {damage.number} was edited or does not belong: {damage.why}"
        return replace(self._verdict("damaged", reason, damage.code), line=damage.number, digest=None)

    def _verdict(self, verdict: Verdict, reason: str, code: str | None = None) -> Audit:
        referee, state = self._referee, self._referee.state
        for unconfirmed in state.untold:
            self._absences.hear(unconfirmed)
        self._marks.endings += filter(None, [last_ending(state, referee.outcome)])
        self._marks.last_deal = state.deal.began if state.deal.underway else b""
        first_deal = self._marks.endings[0].began if self._marks.endings else self._marks.last_deal
        undecided = self._seat.undecided_claims
        if undecided and verdict in ("fair", "incomplete"):
            claims = (
                "1 claim about hidden cards was" if undecided == 1 else f"{undecided} claims about hidden cards were"
            )
            reason += f"; but {claims} never decided"
        return Audit(
            verdict,
            reason,
            digest=referee.outcome.digest if referee.outcome else None,
            deals=state.series.deals_finished,
            terms=state.terms,
            players=tuple(member.player for member in state.seating.members.values()),
            standings=state.seating.named_standings(),
            regroupings=tuple(self._absences.regroupings),
            rules_checked=state.game is not None,
            checked={"lines": len(self._numbers), **state.checked},
            code=code,
            undecided_claims=undecided,
            table=state.origin.hex().upper(),
            absences=tuple(self._absences.found),
            disputed_returns=tuple(self._left_out),
            unsigned=referee.outcome.unsigned if referee.outcome else (),
            marks=self._marks,
            complete=referee.outcome is not None and referee.outcome.status == "complete",
            view=self._seat.view(),
            tally=tally_of(state, referee.outcome),
            first_deal=first_deal.hex().upper() or None,
        )
