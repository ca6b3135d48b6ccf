import pytest

from bot.rehearsal.errors import BotError, SceneError
from bot.rehearsal.stage import Stage
from tests.bot.rehearsal.toy import Toy


async def said(stage, lines):
    return (await stage.play(lines))[-1].text


@pytest.mark.parametrize(
    ("options", "echoed"),
    [
        (r'text:"a \"b\" \\ c\nd"', 'a "b" \\ c\nd'),
        ("text:“curly: words” count:-2", "curly: words -2"),
        ('text:"she said “no”"', "she said “no”"),
        ("text:6k3 vs 20 loud:Yes", "6k3 vs 20 True"),
        ('game:"warring states"', "warring"),
        ("GAME: Warring", "warring"),
        ("who:@Bob where:#screen", "@bob #screen"),
    ],
)
async def test_options_take_the_types_that_the_command_declares(toy, options, echoed):
    assert toy.server.with_names(await said(toy, f"gm> /echo {options}")) == echoed


async def test_an_upload_is_found_beside_the_scene(toy, tmp_path):
    (tmp_path / "sheet.txt").write_text("wit 7")
    assert "wit 7" in await said(toy, "ann> /echo file:sheet.txt")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/echo", "starts with who acts"),
        ("ann> hello", "After `>`"),
        ("ann> /ecko", "Did you mean `/echo`"),
        ("ann> /roll 6k3", "needs a name"),
        ("ann> /echo txt:a", "Did you mean `text`"),
        ('ann> /echo text:"a', "never closed"),
        ("ann> /echo text:a text:b", "twice"),
        ("ann> /echo count:two", "whole number"),
        ("ann> /echo game:chess", "There is: warring"),
        ("ann> /echo file:missing", "Cannot read the file"),
        ("ann> /fault", "requires option 'how'"),
        ("ann@screen> /roll", "ann cannot see #screen"),
        ("ann@attic> /roll", "no #attic"),
        ("ann> [See]", "No button"),
        ("ann> {stakes:a}", "no form open"),
        ("ann> >> Quote: hello", "no message command"),
        ("! dice 0", "whole numbers from 1"),
        ("! wait soon", "how long"),
        ("! dm-closed", "Write it like"),
        ("! restrat", "Did you mean `restart`"),
        ("? table:", "needs some words"),
        ("?! tabel: secret", "Did you mean `table`"),
    ],
)
async def test_a_step_that_cannot_be_made_names_its_line_and_the_way_out(toy, line, reason):
    with pytest.raises(SceneError, match=reason) as failure:
        await toy.play(f"# a comment\n\n{line}")
    assert str(failure.value).startswith("line 3: ")
    assert not isinstance(failure.value, BotError)


async def test_each_message_reports_who_saw_it_and_all_that_it_held(toy):
    answer, dm, board = await toy.play("! cards K♠\nann> /deal")
    assert [(each.line, each.to) for each in (answer, dm, board)] == [(2, "only:ann"), (2, "dm:ann"), (2, "table")]
    assert dm.files["hand.png"].startswith(b"\x89PNG")
    assert dm.alt_texts == {"hand.png": "Your card"}
    assert board.pings == ["ann"]
    assert board.controls == ["See all", "👁️ See", "Raise", "Call", "Exchange (1)", "Exchange (2)"]
    assert toy.seen_by("ann") == [answer, dm, board]
    assert toy.seen_by("bob") == toy.seen_by("table") == [board]


async def test_checks_look_at_the_last_step_and_denials_at_everything_so_far(toy):
    await toy.play("""
        ! cards K♠
        ann> /deal
        ? dm:ann: hold K♠
        ? ann: dealt
        ? table: ann is up
        ? table: 7♦ fine
        ?! table: dealt
        ?! bob: K♠
        gm@screen> /echo text:hidden
        ? gm: hidden
    """)
    for line in ("? dm:ann: K♠", "?! ann: K♠", "?! gm: hidden"):
        with pytest.raises(SceneError):
            await toy.play(line)


async def test_an_exact_label_beats_a_prefix_and_an_edit_takes_its_buttons_away(toy):
    board = (await toy.play("ann> /deal"))[-1]
    [edit] = await toy.play("ann> [see]")
    assert (edit.is_edit, edit.text, edit.message_id) == (True, "Seen.", board.message_id)
    with pytest.raises(SceneError, match="No button"):
        await toy.play("ann> [Raise]")
    assert [each.text for each in await toy.press("ann", board, "See")] == ["Seen."]


async def test_a_press_finds_the_newest_message_in_that_place(toy):
    newest = (await toy.play("ann> /deal\nann> /deal"))[-1]
    await toy.play("gm@screen> /deal")
    assert (await toy.play("gm> [See]"))[0].message_id == newest.message_id
    with pytest.raises(SceneError, match="disabled"):
        await toy.play("gm> [Call]")


async def test_a_menu_is_chosen_from_by_label_or_value_in_any_of_its_parts(toy):
    await toy.play("ann> /deal")
    assert await said(toy, "ann> [Exchange = 2♣️, v7♦]") == "Exchange (1) ['v2♣', 'v7♦']"
    assert await said(toy, "ann> [exch = K]") == "Exchange (2) ['vK♠']"
    with pytest.raises(SceneError, match="no `9♣`"):
        await toy.play("ann> [Exchange = 9♣]")


async def test_a_form_keeps_its_defaults_and_outlasts_a_restart(toy):
    form = (await toy.play("ann> /deal\nann> [Raise]\n? ann: new stakes"))[-1]
    assert (form.is_form, form.to, form.text) == (True, "only:ann", "Raise the stakes")
    assert await said(toy, '! restart\nann> {stakes:"who dies?"}') == "['who dies?', 'coldly', ['None'], False]"
    filled = await said(toy, 'ann> [Raise]\nann> {New stakes:"x", harm:Grave, "All in":yes}')
    assert filled == "['x', 'coldly', ['grave'], True]"


async def test_a_message_command_takes_the_newest_post(toy):
    assert await said(toy, 'ann> >> Use as my speech: "Hear: me"') == "ann said Hear: me"
    assert await said(toy, 'bob> "Mine"\nann> >> use as my speech') == "bob said Mine"


async def test_fixed_dice_loop_and_outlast_a_restart(toy):
    assert await said(toy, "! dice 9, 5, 4\nann> /roll dice:4\n! restart\nann@dm> /roll dice:3") == "5 4 9"


async def test_a_seed_frees_the_dice_and_repeats_them(toy):
    rolls = [await said(toy, "! dice 1\n! seed 7\nann> /roll dice:9") for _ in range(2)]
    assert rolls[0] == rolls[1] != " ".join("1" * 9)


async def test_cards_replace_those_left_over_unless_the_lines_are_neighbours(toy):
    await toy.play("! cards K♠\n! cards 2♣, 7♦\nann> /deal\nann> /deal\n! cards A♥\nann> /deal")
    assert [each.text[-3:-1] for each in toy.shown_in("dm:ann")] == ["K♠", "2♣", "A♥"]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        ("! dice 11\nann> /roll", "line 1 gives a 11"),
        ("! cards 1X\nann> /deal", "this deck lacks"),
        ("! cards K♠, K♠\nann> /deal\nann> /deal", "already out"),
    ],
)
async def test_a_face_or_card_that_cannot_come_is_the_scenes_fault(toy, scene, reason):
    with pytest.raises(SceneError, match=reason) as failure:
        await toy.play(scene)
    assert not isinstance(failure.value, BotError)


async def test_dms_close_and_open(toy):
    await toy.play("! dm-closed ann\nann> /deal\n? ann: closed\n?! dm:ann: hold\nann@dm> /roll\n! dm-open ann")
    assert "dm:ann" in [each.to for each in await toy.play("ann> /deal")]


async def test_only_waiting_brings_on_a_timer(toy):
    assert await said(toy, "ann> /remind\n! wait 5s") == "Later."
    assert await said(toy, "! wait 1d 1h") == "Wake"


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ("crash", "dropped the deck"),
        ("log", "lost a card"),
        ("silence", "never answered ann"),
        ("think", "never answered ann"),
        ("alt", "alt text"),
        ("big", "10 MiB"),
        ("twins", "not unique"),
        ("long", "2000"),
    ],
)
async def test_a_misbehaving_bot_fails_the_step_and_only_that_step(toy, how, reason):
    with pytest.raises(BotError, match=reason):
        await toy.play(f"ann> /fault how:{how}")
    await toy.play("ann> /roll")


async def test_a_test_can_expect_an_error(toy):
    with toy.expecting_errors() as errors:
        await toy.play("ann> /fault how:log")
    assert "lost a card" in str(errors[0])


async def test_autocomplete_sees_the_other_options_and_is_held_to_its_limits(toy):
    assert await toy.complete("gm@screen", "/echo", "text", "a", count=2) == [("a0", "A0"), ("a1", "A1")]
    with pytest.raises(BotError, match="26 choices"):
        await toy.complete("ann", "/echo", "text", "a", count=26)


async def test_a_database_can_be_played_on_again_by_the_same_people(tmp_path):
    for count in (1, 2, 3):
        async with Stage.open(database=tmp_path / "kept.db", make_bot=Toy) as stage:
            [answer] = await stage.play("ann> /count")
            assert (answer.text, answer.is_edit) == (f"Count {count}", False)


async def test_threads_and_posts_are_places(toy):
    toy.server.add_channel("forum", forum=True)
    toy.server.add_thread("post", "forum")
    toy.server.add_thread("aside", private_to=["ann", "bot"])
    await toy.play("bob@post> /deal\n? post: bob up\nann@aside> /deal\n? aside: ann up")
    assert "aside" not in [each.to for each in toy.seen_by("bob")]


async def test_roles_and_overwrites_decide_who_sees_a_channel(toy):
    toy.server.add_role("staff")
    toy.server.set_overwrite("screen", "staff", view_channel=True)
    toy.server.give_role("ann", "staff")
    toy.server.grant("bob", administrator=True)
    assert len(await toy.play("ann@screen> /roll\nbob@screen> /roll")) == 2
    toy.server.take_role("ann", "staff")
    toy.server.remove_member("bob")
    assert toy.seen_by("ann") == toy.seen_by("bob") == []


async def test_requests_are_counted_without_answers_and_can_be_refused(toy):
    before = len(toy.server.requests)
    await toy.play("ann> /roll\nann> /count")
    assert len(toy.server.requests) == before
    toy.server.fail_sends("dm:ann", status=403, code=50278)
    await toy.play("ann> /deal\n? ann: closed")
    assert len(toy.server.requests) == before + 3


async def test_a_bot_that_fails_to_start_still_lets_go_of_its_database():
    released = []

    class Broken(Toy):
        async def setup_hook(self):
            raise RuntimeError("no cogs")

        async def release(self):
            released.append(self)

    with pytest.raises(RuntimeError, match="no cogs"):
        await Stage.open(make_bot=Broken).__aenter__()
    assert len(released) == 1
