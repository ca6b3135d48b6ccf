"""One hand of Hold'em, in two halves so that something can befall the bot between them. The cards are truly random."""

import re

from tests.standin.driver import Driver

CARD = re.compile(r"(?:10|[2-9TJQKA])[♠♥♦♣]")
STAKES = "who pays the ferryman?"
RAISE = "who swims home?"


class Evening:
    def __init__(self, standin):
        world = standin.world
        guild = world.add_guild("The Ferry")
        self.gm, self.noor, self.theo = (world.add_user(name, guild) for name in ("gm", "noor", "theo"))
        self.table = world.add_channel(guild, "jetty")
        self.screen = world.add_channel(guild, "boathouse", only=[self.gm])
        self.driver = Driver(standin)
        self._until = standin.until

    def cards(self, channel):
        return set(CARD.findall(channel.text))

    def hand(self, player):
        return self.cards(player.dm) - self.cards(self.table)

    async def deal(self):
        """Play up to the second betting round, with Noor to act."""
        command = self.driver.command
        await command(self.gm, self.table, "table open", gm_channel=self.screen)
        await command(self.noor, self.table, "character create", game="warring", name="Oshin", stats="haggler 2")
        await command(self.theo, self.table, "character create", game="warring", name="Genta", stats="boatman 2")
        await command(self.gm, self.screen, "holdem start", stakes=STAKES, players="Oshin 2, Genta 2")
        await command(self.noor, self.table, "holdem raise", stakes=RAISE)
        await command(self.theo, self.table, "holdem see")
        await self._until(lambda: len(self.cards(self.table)) == 2)
        await self._until(lambda: len(self.hand(self.noor)) == len(self.hand(self.theo)) == 2)
        assert not self.hand(self.noor) & self.hand(self.theo)

    async def finish(self):
        """Go on from a button that is already in the channel, to a showdown of the hands that were dealt."""
        hands = self.hand(self.noor) | self.hand(self.theo)
        await self.driver.press(self.noor, self.table, "See")
        answers = [await self.driver.command(who, self.table, "holdem see") for who in (self.theo, self.noor)]
        await self._until(lambda: len(self.cards(self.table)) >= 3)
        assert not hands & self.cards(self.table)
        answers.append(await self.driver.command(self.theo, self.table, "holdem see"))
        await self._until(lambda: hands <= self.cards(self.table))
        assert len(self.cards(self.table)) == 7
        assert all(answer.private for answer in answers)
