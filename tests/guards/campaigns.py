"""A table for each system, small or as large as the limits allow, whose secrets are words found nowhere else."""

from bot.engine import limits
from bot.registry import registry
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet_parts import Feature
from tests.guards.awkward import name_like

# A debate inside a Strife scene plays like neither, so it is tried as a system of its own.
HOSTED = "hosted"
SYSTEMS = (*registry.primers, HOSTED)
# A duel has commands of its own, and only two characters.
DUEL = "duel"
GAMES = (*registry.primers, DUEL, HOSTED)
HIDDEN_NPC = "Zorvathine"
SAMURAI = (
    "awareness 4, willpower 2, intelligence 3, void 3, courtier 5 (manipulation), etiquette 3, sincerity 3, acting 2, "
    "intimidation 2, iaijutsu 3, meditation 2, tea ceremony 2, lore: law 3, status 4, glory 3, insight rank 5, "
    "passion courtier 2, anxiety etiquette 2"
)


def stat_line(game, random, secret, *, npc):
    """A sheet that opens up as many moves as it can, and holds `secret`."""
    if game == "warring":
        return f'liar 3, fencer 5, "{secret}" 0'
    if game == "versailles":
        return (
            f"wit 9, flattery 8, conviction 9, spite 9, rank comte, reputation noble 2, belief {secret} 3, "
            "favour from Ada minor, favour from Cy minor, favour from Bo 5, favour to Dee 5"
        )
    if game == "mm":
        hidden = f'keyword harvest +2, keyword {secret}key -2, mind "{secret}mind", leans Peace 3' if npc else "will 4"
        return f'presence 3, persuasion 7, insight 8, "{secret}" 1, {hidden}'
    schooling = [f"school {school} 5" for school in random.sample(list(School)[:8], 2)]
    paths = [f"path {path}" for path in random.sample(list(Path), 3)]
    features = random.sample([Feature.COURIERS, Feature.UNSEEN_ALLY, Feature.SECRETS, Feature.YOJIMBO], 2)
    orders = random.choice(["keeping ask, rerolls ask, reactions ask", "rerolls always", "strife 7"])
    return ", ".join(
        [SAMURAI, orders, *schooling, *paths, *features, f"disadvantage {secret} 3", "blackmail (Ada, Cy)"]
    )


class Campaign:
    """`cast` maps each name in the conflict to its user. Every sheet holds `Qx` and the start of that user."""

    def __init__(self, driver, system):
        self.driver, self.system = driver, system
        self.groups = ("debate", "strife") if system == HOSTED else (system,)
        self.primer = "strife" if system == DUEL else self.groups[0]
        self.game = registry.primers[self.primer].sample.game
        self.cast = {}
        self.rooms = []
        # Where the GM types to start a conflict.
        self.starts_in = "screen"

    async def open(self):
        await self.driver.command("gm", "table", "table open", {"gm_channel": self.driver.server.channel("screen")})
        for name, user in {"Ada": "ann", "Cy": "gm", "Bo": "bob", "Dee": "gm"}.items():
            await self.create(user, name)
            self.cast[name] = user
        await self.create("gm", HIDDEN_NPC)
        return self

    async def open_largest(self):
        """Every seat, character and place in the conflict is taken, by the worst of names."""
        driver = self.driver
        await driver.command(
            "gm", "table", "table open", {"gm_channel": driver.server.channel("screen"), "name": name_like(0)}
        )
        for number in range(limits.SEATS):
            await self.create(user := name_like(number, 32).lower(), name := name_like(number))
            if number < limits.CAST // 2:
                self.cast[name] = user
        npcs = [name_like(number) for number in range(limits.SEATS, limits.CHARACTERS)]
        self.cast |= dict.fromkeys(npcs[: limits.CAST - len(self.cast)], "gm")
        lines = [stat_line(self.game, driver.random, "Qxgm", npc=True) for _ in range(limits.CAST)]
        rows = [(name, self.game, lines[n] if n < len(lines) else "") for n, name in enumerate(npcs)]
        sheet = "".join(",".join('"' + cell.replace('"', '""') + '"' for cell in row) + "\n" for row in rows)
        file = ("npcs.csv", f"Name,Game,Stats\n{sheet}".encode())
        await driver.command("gm", "screen", "character import", {"file": file})
        await driver.happen("gm@screen> [Save]")
        assert len((await driver.world()).state.texts["character"]) == limits.CHARACTERS, driver.stage.shown[-2:]
        return self

    def add_rooms(self):
        """A thread, a private one and a forum, which channel options are then given."""
        server = self.driver.server
        server.add_thread("garden")
        server.add_thread("cellar", private_to=["bot", *dict.fromkeys(self.cast.values())])
        server.add_channel("court", forum=True)
        self.rooms = ["garden", "cellar"]
        self.driver.channels += [*self.rooms, *self.rooms, "court", "table"]

    async def create(self, user, name):
        self.driver.people.add(user)
        stats = stat_line(self.game, self.driver.random, f"Qx{user[:3].strip('*')}"[:5], npc=user == "gm")
        if name == HIDDEN_NPC:
            # A Favour goes on the other party's sheet too, which would name them.
            stats = stats.partition(", favour")[0]
        options = {"game": self.game, "name": name, "stats": stats}
        shown = await self.driver.command(user, "table", "character create", options)
        assert any("Qx" in message.text for message in shown), shown

    async def start(self, topic="Who holds the bridge?", *, lobby=False):
        """With `lobby`, nobody is named, so that people join by themselves."""
        names = [] if lobby else list(self.cast)
        await getattr(self, f"_{self.system}")(topic, names)

    async def crowd(self):
        """Start as many more conflicts as the table holds, each between two more of its NPCs."""
        for number in range(limits.CONFLICTS - len(await self.driver.running())):
            names = [name_like(limits.CHARACTERS - 2 * number - place) for place in (1, 2)]
            await self._holdem(name_like(number, limits.TOPIC), names)

    async def _gm(self, command, **options):
        given = {key: value for key, value in options.items() if value}
        await self.driver.command("gm", self.starts_in, command, given)

    async def _holdem(self, topic, names):
        await self._gm(
            "holdem start", stakes=topic, players=", ".join(f"{n} {min(5, 25 // len(names))}" for n in names)
        )

    async def _debate(self, topic, names):
        await self._gm("debate start", topic=topic, review=self.driver.random.random() < 0.3)
        count = 12 if len(names) > 12 else 2
        for number in range(count):
            name = name_like(number + 1000) if count > 2 else ("North", "South")[number]
            await self._gm("debate faction", name=name, intent=topic, members=", ".join(names[number::count]))
        if names:
            await self._gm("debate begin")

    async def _strife(self, topic, names):
        sides = " vs ".join(", ".join(names[side::2]) for side in range(2)) if names else ""
        await self._gm("strife start", sides=sides, topic=topic, host_status=4)

    async def _duel(self, topic, _names):
        first, *_, last = self.cast
        await self._gm("duel start", duellists=f"{first} vs {last}", topic=topic)

    async def _hosted(self, topic, names):
        await self._strife(topic, list(self.cast))
        await self._debate(topic, names)

    async def _repartee(self, topic, names):
        first, user = next(iter(self.cast.items()))
        if not await self.driver.running():
            await self._gm("gm night")
        await self._gm("repartee deal")
        place = "table" if self.starts_in == "screen" else self.starts_in
        for _, card in (await self.driver.complete(user, place, "repartee start", "card"))[:3]:
            options = {"topic": topic, "card": card, "as": first} | ({"with": ", ".join(names[1:])} if names else {})
            if any(m.to == place for m in await self.driver.command(user, place, "repartee start", options)):
                return

    async def _parley(self, topic, names):
        await self._gm("parley start", topic=topic, characters=", ".join(names))
