from bot.engine.gm.interventions import End
from bot.engine.world import Ids
from bot.rules.repartee.belief_changes import SettleBeliefs
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.hands import Draw, hand_of, holder_of
from bot.rules.repartee.rulings import CorrectBelief
from bot.ui.pages import pages
from bot.ui.payloads import modal
from bot.ui.presenting import screen
from cogs.repartee.beliefs_panel import ShowBeliefs
from cogs.repartee.drafts import CardDraft, OpeningDraft
from tests.bot.rules.repartee.salon import Salon, card
from tests.games import LARGE


def test_every_screen_and_form_fits_with_25_characters_sides_and_beliefs():
    game = Salon()
    game.state.write((Ids.kind, 0), Ids(last=99_000).dump())
    beliefs = ", ".join(f'belief "{n} {"b" * 120}" 999' for n in range(25))
    names = [f"{n} {'n' * 56}" for n in range(24)]
    for name in names:
        game.create("gm", "versailles", name, f"wit 10, {beliefs}, favour from Anne oath, owes Anne oath")
    game.do("gm", Draw(count=40)).start(company=",".join(names), topic="t" * 200)
    lowest = hand_of(game.world(), holder_of(game.world(), game.id(names[0])))
    for name, held in zip(names[:23], lowest, strict=False):
        game.act(name, card("1 coins", new_side=name + "s" * 140, aloud=True).but(card=held))
    game.show_everything()

    world, last = game.world(), game.id(names[-1])
    own = {"conflict": game.repartee.id, "actor": last}
    key = game.sheet(names[-1]).beliefs[-1].id
    drafts = [
        CardDraft(**own, card=lowest[23], belief=key, against=True),
        OpeningDraft(actor=last, card=55, belief=key, against=True, favour=10, shed=True),
        ShowBeliefs(),
    ]
    for draft in drafts:
        assert all(page.has_room_for([]) for page in pages(screen(draft, world), LARGE))
    for move in (CashFavour(**own), CorrectBelief(**own, side=24)):
        assert modal(screen(move, world), LARGE)["components"]
    game.act(names[-1], card("1 coins", new_side="Last", aloud=True).but(card=lowest[23]))
    game.refuses("Anne", card("10 staves", new_side="One more", aloud=True), "at most 25 sides")

    game.do("gm", CorrectBelief(side=2, belief=key)).do("gm", End())
    (part,) = screen(SettleBeliefs(reckoning=game.reckoning.id), game.world()).parts
    assert len(part.value) <= part.most
    game.do("gm", SettleBeliefs(reckoning=game.reckoning.id, lines=part.value))
    assert list(game.beliefs("Anne")) == [names[0] + "s" * 140]
