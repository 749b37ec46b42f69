"""The start and end of a deal: the only times at which standings change."""

from collections.abc import Collection, Mapping
from statistics import median_low

from mentalcards import language as lang
from mentalcards.language import Person
from mentalcards.referee import events
from mentalcards.referee.cards.custody import Custody
from mentalcards.referee.legality import read_scores
from mentalcards.referee.outputs import Cleared
from mentalcards.referee.phases.digests import Closing
from mentalcards.referee.seating import bookkeeping, roster
from mentalcards.referee.state import Deal, State
from mentalcards.rules.company import Company
from mentalcards.rules.engine.cards.layout import Layout
from mentalcards.rules.engine.cards.piles import pile_views
from mentalcards.rules.engine.script import Script


def start_deal(state: State) -> None:
    """Also to start again a deal of which nothing is committed, since its players or options may have changed."""
    custody, players, may_go_out = Custody(), state.seating.players, state.protocol.lets_seats_go_out
    company = Company(
        tuple(players[seat] for seat in state.seating.dealt_in),
        {players[seat]: state.seating.standings[seat] for seat in state.seating.out},
        {players[seat]: first for seat, first in state.seating.first_seats.items() if may_go_out},
        {players[seat]: dict(state.seating.members[seat].properties) for seat in state.seating.seated},
        state.series.seconds,
        may_thin=may_go_out,
        may_excuse=may_go_out and not state.terms.open_books,
        keyrings=custody.keyrings,
    )
    state.deal = deal = Deal(Layout(state.deal.layout.next_card), company, custody, began=state.history)
    bookkeeping.note_company(state)
    game = state.game
    if game and not game.manual and state.series.begun and not state.is_over() and not state.is_short_handed:
        options, number = game.read_options(state.terms.options), state.series.deals_finished + 1
        standings = {player: state.seating.standings[player.seat] for player in company.players}
        deal.script = Script(game, deal.layout, custody.names, number, standings, options, state.series.memory, company)
        # Commands may never be given, if a joiner goes first. Nobody should hear of blinds that were not paid.
        if not deal.script.request.commands or deal.script.request.question:
            state.outputs += deal.script.take_announcements()


def finish_deal(state: State, closing: Closing, leaving: Collection[Person]) -> list[events.Left]:
    """Make final a deal's result, or the cost of a void one. Whoever has left must not hear so before it may go."""
    command = closing.command
    assert not isinstance(command, lang.EndGame)
    scores = read_scores(command.scores, tuple(state.seating.members))
    bookkeeping.note_signers(state, closing.said)
    bookkeeping.note_scores(state, scores)
    for seat, score in scores.items():
        state.seating.standings[seat] += score
    # A missing line counts as 0, or one player could arrange to be the only one who tells the time.
    times = [closing.said[seat].seconds if seat in closing.said else 0 for seat in closing.speakers]
    state.series.seconds += median_low(times or [0])
    if isinstance(command, lang.EndDeal):
        _count_deal(state, command, scores, closing.digest)
    elif state.deal.underway:
        named = {state.player(seat): score for seat, score in scores.items()}
        state.outputs.append(events.Voided(state.series.deals_finished + 1, named))
    state.missing, state.deal.underway = None, False
    state.outputs.append(Cleared())
    left = []
    # If the game cannot go on without them, the leavers stay to sign its end, and all hold a whole transcript.
    if state.is_over(leaving):
        state.series.last_deal_played = True
    elif state.series.begun:
        left = [roster.unseat(state, seat) for seat in sorted(leaving)]
        _put_out(state, closing)
        roster.recount_voters(state)
    return left


def _count_deal(state: State, command: lang.EndDeal, scores: Mapping[Person, int], digest: bytes) -> None:
    deal = state.deal
    result, dealt_in = deal.script.result if deal.script else None, {player.seat for player in deal.company.players}
    state.series.deals_finished += 1
    state.series.last_deal_played, state.seating.returned = command.last, frozenset()
    state.series.memory = dict(result.memory) if result else {}
    state.outputs.append(
        events.DealEnded(
            number=state.series.deals_finished,
            winners=tuple(map(state.player, command.winners)),
            scores={state.player(seat): scores.get(seat, 0) for seat in sorted({*dealt_in, *scores})},
            summary=result.summary if result else "",
            standings=state.seating.named_standings(),
            digest=digest.hex().upper(),
            piles=pile_views(deal.last_layout, deal.custody.names, state.seating.players),
            display=state.display,
            unsigned=tuple(state.player(seat) for seat in sorted(scores.keys() - dealt_in)),
        )
    )


def _put_out(state: State, closing: Closing) -> None:
    resting = {seat for seat, farewell in closing.said.items() if farewell.sits_out}
    if isinstance(closing.command, lang.EndDeal):
        resting.update(closing.command.out)
        for seat in closing.command.eliminated:
            roster.put_out(state, seat, "eliminated")
    for seat in sorted(resting):
        roster.put_out(state, seat, "sitting out")
