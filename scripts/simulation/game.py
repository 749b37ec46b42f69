"""A game of a few cards that passes through every kind of phase."""

from mentalcards import Game, Move, Result, Table


class Tiny(Game):
    name = "tiny"

    async def play(self, table: Table) -> Result:
        players = table.players
        table.stakes = dict.fromkeys(players, 2)
        deck = await table.shuffle(await table.add_cards("ABCDEF"[: len(players) + 1]))
        hands = await table.deal(deck, to=players)
        leader = players[await table.roll(len(players)) - 1]
        await table.ask(leader, ["knock", "pass"], default=Move("pass"))
        moves = await table.ask_all({player: ["stay", "fold"] for player in players}, default=Move("fold"))
        staying = [player for player in players if moves[player].verb == "stay"] or [leader]
        shown = await table.reveal(hands[player][0] for player in staying)
        return Result(winners=[staying[shown.index(max(shown))]])
