from bot.rules.strife.impressions import guessed_strife, note_strife
from bot.rules.strife.state import Impression, Participant


def test_calming_someone_who_has_no_strife_does_not_hide_their_later_hits_from_an_npc():
    rival = Participant(character=1, side=0)
    for amount in (-6, -6, 4):
        note_strife(rival, amount)
    assert guessed_strife(rival, observer=2) == 4


def test_strife_that_only_a_gauge_showed_can_be_seen_to_go():
    rival = Participant(character=1, side=0, readings={2: Impression(more_strife=5)})
    note_strife(rival, -3)
    assert guessed_strife(rival, observer=2) == 2
