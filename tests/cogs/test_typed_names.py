"""Names that hold numbers, punctuation or the bot's own words, in the commands that read more than a name."""

import pytest


async def table_of(stage, game, *names, stats="temperament steady"):
    """The first is ann's, and the rest are NPCs."""
    users = ["ann", *["gm"] * (len(names) - 1)]
    made = (f'{u}> /character create game:{game} name:"{n}" stats:"{stats}"' for u, n in zip(users, names, strict=True))
    await stage.play("\n".join(["gm> /table open", *made]))


async def test_a_v_in_a_name_does_not_part_the_sides(stage):
    await table_of(stage, "l5r", "Henry V", "Guard 1")
    await stage.play("""
        gm> /duel start duellists:"Henry V vs Guard 1"
        ? table: Henry V and Guard 1 face each other
        gm> /duel start duellists:"Guard 1 v Henry" weeks:1
        ? table: Guard 1 vs Henry V
    """)


async def test_holdem_seats_nobody_but_those_who_were_named(stage):
    await table_of(stage, "warring", "Mae Sato", "Guard 1", "Doji", stats="spear 3, quick draw 1")
    await stage.play("""
        gm> /holdem start stakes:x players:"Mae, Guard 2"
        ? only:gm: Did you mean Guard 1
        gm> /holdem start stakes:x players:"Doji vs Mae Sato 3"
        ? only:gm: no trait of Doji's called vs Mae Sato
        gm> /holdem start stakes:x players:"Mae quick draw, Doji spear 2, Thug 2, Thug Chief 4"
        ? table: Mae Sato Rating 1, Doji Rating 2, Thug Rating 2 and Thug Chief Rating 4
    """)


@pytest.mark.parametrize("typed", ["Mae spear 2", "Mae Rating 2", "Sato: quick draw 2"])
async def test_part_of_a_name_with_a_trait_and_a_number_makes_no_passing_npc(stage, typed):
    await table_of(stage, "warring", "Mae Sato", stats="spear 3, quick draw 1")
    await stage.play(f"""
        gm> /holdem start stakes:x players:"{typed}, Sato Spe 4"
        ? table: Mae Sato Rating 2 and Sato Spe Rating 4
    """)


async def test_quotes_insist_on_a_passing_npc_in_holdem(stage):
    await table_of(stage, "warring", "Mae Sato", "Captain of the Guard")
    await stage.play(r"""
        gm> /holdem start stakes:x players:"\"Guard\" 2, “Sato” 3"
        ? only:gm: Guard is a passing NPC
        ? only:gm: So is Sato
    """)


async def test_joining_holdem_by_a_given_name_makes_no_second_character(stage):
    await table_of(stage, "warring", "Mae Sato", stats="spear 3")
    await stage.play("gm> /holdem start stakes:x\nann> /holdem join name:mae\n? table: Mae Sato Rating 3 sits in")


async def test_a_debate_asks_whether_a_person_or_the_faction_named_for_them_is_meant(stage):
    await table_of(stage, "l5r", "Aiko", "Toturi", "Matsu Tsuko")
    await stage.play("""
        gm> /debate start topic:x
        gm> /debate faction name:Crane intent:a members:Aiko
        gm> /debate faction name:"Tsuko's Lions" intent:b members:"Toturi, Tsuko" lead:Toturi
        gm> /debate begin
        ann> /debate declare action:intimidate target:Tsuko
        ? only:ann: could be Matsu Tsuko or Tsuko's Lions
        ann> /debate declare action:intimidate target:Lions
        ? only:ann: intimidate Toturi
    """)


async def test_a_number_is_found_in_a_hurry_by_a_name_with_an_apostrophe(stage):
    await table_of(stage, "l5r", "Hoturi's Aide")
    await stage.play("""gm> /gm set number:"Hoturi’s Aide strife" value:2\n? gm: Hoturi's Aide's Strife from 0 to 2""")


async def test_mentions_make_a_list_and_name_a_side(stage):
    await table_of(stage, "l5r", "Aiko")
    await stage.play("bob> /character create game:l5r name:Ben")
    ann, bob = (f"<@{stage.server.member(user).id}>" for user in ("ann", "bob"))
    await stage.play(f"""
        gm> /gm award character:"{ann} {bob}" change:"glory +0.1"
        ? only:gm: Ben Glory 1.0 1.1
        gm> /duel start duellists:"{ann} vs {bob}"
        gm> /duel result winner:{bob}
        ? table: Ben wins
    """)


@pytest.mark.parametrize("before", ["Aiko vs. ", "Aiko VS Watch: ", "Aiko vs Watch: Aiko, "])
async def test_a_name_is_completed_after_any_vs_and_after_a_title(stage, before):
    await table_of(stage, "l5r", "Aiko", "Guard 1")
    assert [each.value for each in await stage.complete("gm", "/strife start", "sides", before + "gu")] == [
        before + "Guard 1"
    ]


async def test_a_group_with_a_comma_in_its_name_can_be_an_enemy(stage):
    await table_of(stage, "mm", "Hero", "Mayor", "Thug")
    await stage.play("""
        gm> /parley group name:"Smith, Jones & Co" members:Mayor
        gm> /parley group name:Thugs members:Thug enemies:"Smith, Jones & Co"
        gm> /parley npc npc:Mayor
        ? only:gm: Enemies Thugs
    """)
