"""Each system writes its results, takes bonuses and makes passing NPCs."""

from importlib.resources import files

import pytest

from bot.engine.characters import Character, any_sheet
from bot.engine.memory import reading
from bot.engine.memory.awards import GiveBonus
from bot.engine.memory.ledger import Kind
from bot.engine.moves import Move
from bot.engine.referees import referee_of
from bot.engine.scenarios.roles import startable, starter_of
from bot.engine.scenarios.starter import Team
from bot.engine.table import Room
from bot.engine.waiting import GM
from tests.games import Game
from tests.tables import refusal, text


class Open(Move, verb="test.open"):
    system: str
    private: bool

    def apply(self, world):
        world.here = Room(channel=9, private=self.private)
        starter, cast = starter_of(self.system), world.all(Character)[1:]
        teams = [Team(name, f"{name} is right", cast[side::2]) for side, name in enumerate(("North", "South"))]
        starter.start(world, "Who holds the bridge?", teams, starter.scenarios[0].options)


def played(system, *, private):
    """Ann's character and an NPC play to the end as the bot suggests. Bob's is not in it."""
    game, starter = Game(), starter_of(system)
    game.create("bob", starter.game, "Bo")
    lead, rival = (side.roles[0] for side in starter.scenarios[0].sides[:2])
    ada = game.create("ann", starter.game, "Ada", lead.stats)
    cy = game.create("gm", starter.game, "Cy", f"{rival.stats}, {rival.npc_stats}")
    game.do("gm", GiveBonus(characters=(ada, cy), bonus="+1", reason="Well said", public=True))
    game.do("gm", Open(system=system, private=private))
    said = str(game.said)
    for _ in range(200):
        if not (awaited := game.awaited()):
            break
        conflict, prompt = awaited[0]
        referee, user = referee_of(conflict), game.player_of(prompt.actor)
        choose = referee.skip if prompt.actor == GM else referee.suggest
        said += str(game.do(user, choose(game.world(user), conflict, prompt.actor)).said)
    assert not game.awaited()
    return game, said


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("system", startable())
def test_a_conflict_leaves_its_result_for_those_who_could_see_it_and_uses_a_reward(system, private):
    game, said = played(system, private=private)

    def results(user):
        return [entry for entry in reading.entries(game.world(user)) if entry.what is Kind.RESULT]

    assert results("ann")
    assert all(entry.cause == "Who holds the bridge?" and entry.about for entry in results("ann"))
    assert list(reading.entries(game.world("bob"))) == ([] if private else results("ann"))
    assert sum(len(any_sheet(game.world(), each).rewards) for each in game.world().all(Character)) < 2
    assert "Well said" in said


STARTS = {
    "warring": 'gm> /holdem start stakes:"who pays?" players:"Kakita Ada, {}"',
    "l5r": 'gm> /strife start sides:"Kakita Ada vs {}"',
    "mm": 'gm> /parley start topic:"Who pays?" characters:"Kakita Ada, {}"',
}


@pytest.mark.parametrize("game", STARTS)
async def test_an_unknown_name_with_a_number_is_a_passing_npc_and_a_near_miss_is_questioned(stage, game):
    start = STARTS[game].format
    await stage.play(f"""gm> /table open
        ann> /character create game:{game} name:"Kakita Ada"
        gm> /character create game:{game} name:Marshal
    """)
    assert "Did you mean Marshal" in await refusal(stage, start("Marshall 2"))
    assert "no character called" in await refusal(stage, start("Bandit"))
    assert " to 10" in await refusal(stage, start("Bandit 11"))
    await stage.play(f"{start('Bandit 2')}\n? gm: Bandit is a passing NPC\nann> /who\n? ann: Bandit")
    await stage.play(f"gm> /gm undo\ngm> /character show name:Bandit\n? gm: Bandit\n{start('Bandit 3')}")
    await stage.play("gm> /gm undo")
    assert "Bandit" not in text(await stage.play("ann> /who\ngm> /gm ledger"))
    await stage.play(start(r"\"Marshall\" 2") + "\n? gm: Marshall is a passing NPC")


async def test_several_passing_npcs_are_explained_once(stage):
    await stage.play("gm> /table open")
    said = text(await stage.play("gm> /holdem start stakes:who pays? players:Bandit 2, Monk 3, Widow 1"))
    assert said.count("a lasting one") == 1
    assert "So is Widow, with rating 1." in said


async def test_a_duel_to_come_is_listed_for_the_gm_and_its_duellists(stage):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Ada
        bob> /character create game:l5r name:Bo
        gm> /character create game:l5r name:Cy
        gm> /duel start duellists:"Ada vs Cy" weeks:3
    """)
    for user, command in (("gm", "/gm ledger"), ("ann", "/character show"), ("bob", "/character show")):
        assert ("📅" in text(await stage.play(f"{user}> {command}"))) is (user != "bob")


async def test_the_second_evening_starts_from_what_the_first_left(stage):
    shown = await stage.play((files("bot.rehearsal") / "scenes/two-evenings.scene").read_text(encoding="utf-8"))
    (page,) = shown[-1].files.values()
    assert b"Rice that is only counted" in page
    assert b"granary is empty" not in page
