"""A debate's forms do what they show."""

import pytest

from tests.cogs.debate.openings import GATHERED

THREE = f"""{GATHERED}gm@screen> /character create game:l5r name:Dai
gm@screen> /character create game:l5r name:Eno
ann> /character set stats:"sincerity (deceit) 3, intimidation (bullying) 3, clergy"
gm@screen> /debate faction name:Crab intent:Neither members:Dai
gm@screen> /debate begin
"""


@pytest.mark.parametrize(
    ("typed", "button", "sealed"),
    [
        ("custom skill:sincerity emphasis:deceit raises:1 target:Crab", "More = Custom", "with 1 Raise: 6k3 emphasis"),
        ("custom skill:sincerity target:Eno against:Crab", "More = Custom", "on Eno, to hurt Crab"),
        ("intimidate target:Bun against:Crab trait:strength raises:1", "Intimidate", "Crab, with 1 Raise: 5k2"),
        ("intimidate target:Bun emphasis:control", "Intimidate", "intimidate Bun"),
        ("speech target:Crab raises:1 switches:clergy", "Speech", "against Crab, with 1 Raise"),
    ],
)
async def test_a_form_that_changes_only_a_sealed_speech_keeps_the_action_and_its_tn(stage, typed, button, sealed):
    await stage.play(f"""{THREE}ann> /debate declare action:{typed}
        gm@screen> /debate tn faction:Crane tn:37
        ann> [{button}]
        ann> {{speech:"Hear me."}}
        ? ann: Sealed {sealed}
        gm@screen> /hand
        ? gm: Aya TN {42 if "raises" in typed else 37}""")


async def test_a_form_that_changes_a_custom_actions_skill_drops_its_emphasis_and_its_tn(stage):
    await stage.play(f"""{THREE}ann> /debate declare action:custom skill:sincerity emphasis:deceit target:Crab
        gm@screen> /debate tn faction:Crane tn:37
        ann> [More = Custom]
        ann> {{skill:Courtier}}
        ? ann: Sealed Courtier
        ? screen: needs a TN""")
    await stage.play('ann> [More = Custom]\nann> {speech:"Hear me."}')
    assert sum("needs a TN" in shown.text for shown in stage.shown) == 2


async def test_raises_that_are_cleared_from_a_declarations_form_are_taken_off(stage):
    await stage.play(f"{THREE}ann> /debate declare action:speech target:Crab raises:1\nann> [Speech]")
    panel, *_ = await stage.play('ann> {raises:""}')
    assert "Sealed" in panel.text
    assert "Raise" not in panel.text


async def test_a_positions_form_clears_what_is_left_blank_and_says_who_leads(stage):
    await stage.play(f"""{THREE}gm@screen> /debate faction name:Lion members:Eno lead:Eno raises:1 popularity:3""")
    form, *_ = await stage.play("gm@screen> [Adjust = Position of Lion]")
    assert "Blank: Eno" in form.parts[-1].notes
    panel, *_ = await stage.play('gm@screen> {raises:"", popularity:""}')
    assert "Lion" in panel.text
    assert "1 Raise" not in panel.text
    assert "popularity 3" not in panel.text
