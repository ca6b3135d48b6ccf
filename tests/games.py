"""A table with no Discord and no database, for testing rules quickly, and the checks that every system must pass."""

import copy
from random import Random

import pytest

from bot import features
from bot.engine import limits, seating, sheet_moves
from bot.engine.admission import admit_request
from bot.engine.chance import Chance
from bot.engine.characters import Character, character_named
from bot.engine.conflicts import running
from bot.engine.gm.interventions import End, Skip, Withdraw
from bot.engine.moves import InConflict, Who
from bot.engine.pipeline import commit_to_state, perform
from bot.engine.records import Record, State
from bot.engine.referees import legal_moves, referee_of
from bot.engine.refusal import Refusal
from bot.engine.settings import ChangeSetting
from bot.engine.undo import Redo, Undo
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.play import boards, routing
from bot.registry import registry
from bot.ui.controls import Origin
from bot.ui.markup import plain
from bot.ui.pages import pages
from bot.ui.parts import joined

features.install_all()

# As long as the ids of a real table that has been played on for years.
LARGE = Origin(2**63 - 1, 1_000_000)


class Loaded(Chance):
    """Seeded, except that `dice` and `cards` come first, each once."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.dice, self.cards = [], []

    def die(self, sides):
        return self.dice.pop(0) if self.dice else super().die(sides)

    def card(self, deck, held):
        if not self.cards:
            return super().card(deck, held)
        card = deck.read(self.cards.pop(0))
        assert card not in held, f"{card} is already held"
        return card


class Game:
    """`gm` has opened a table. Users exist from first mention. Every move is also worded and fitted to messages."""

    def __init__(self, seed=0):
        self.state, self.chance, self.random = State(), Loaded(seed), Random(seed)
        self.users, self.journal, self.events, self.said, self.now = {}, {}, [], {}, 1e9
        self.do("gm", seating.Open(name="Test", guild=1, channel=2))

    def user(self, name):
        return self.users.setdefault(name, 1000 + len(self.users))

    def world(self, user="gm"):
        return World(self.state, self.user(user), self.chance, self.now, user)

    def id(self, character):
        return character_named(self.world(), character).id

    def create(self, user, game, name, stats=""):
        self.do(user, sheet_moves.Create(game=game, name=name, stats=stats))
        return self.id(name)

    def set(self, setting, value="on"):
        self.do("gm", ChangeSetting(name=setting, value=value))

    def do(self, user, move):
        """Make a move as that user. Afterwards `events` and `said` (text by audience) are this move's."""
        world = self.world(user)
        move = admit_request(world, move)
        if move.needs_journal:
            world.journal = [entry.model_copy() for _, entry in sorted(self.journal.items())]
        outcome = perform(world, move)
        told = routing.Routing(world, move, outcome)
        sent = told.posts({})
        for message in (*sent.values(), *told.answer()):
            assert all(len(page.dump()) for page in pages(message, LARGE))
        commit_to_state(world, outcome)
        self.journal |= {entry.position: entry for entry in outcome.journal}
        self.journal.pop(self.state.journalled - limits.UNDO, None)
        self.events, self.said = world.events, {audience: plain(message.text) for audience, message in sent.items()}
        self.said |= {audience: plain(joined(told.notes[audience]).text) for audience in told.answered}
        return self

    def act(self, character, move):
        """Make a move as whoever plays that character."""
        return self.do(self.player_of(self.id(character)), move.but(actor=self.id(character)))

    def player_of(self, actor):
        owner = None if actor == GM else self.world().get(Character, actor).owner
        return next((name for name, user in self.users.items() if user == owner), "gm")

    def refuses(self, who, move, match):
        """`who` is a user or, with a capital letter, a character."""
        before = copy.deepcopy(self.state.texts)
        with pytest.raises(Refusal, match=match) as caught:
            (self.act if who[0].isupper() else self.do)(who, move)
        assert self.state.texts == before
        return caught.value

    def told(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]

    def records(self):
        """All that undo must restore."""
        texts = self.state.texts.items()
        return {
            (kind, id_): text
            for kind, rows in texts
            if issubclass(registry.records[kind], Record)
            for id_, text in rows.items()
        }

    def awaited(self):
        world = self.world()
        return [(c, prompt) for c in running(world) for prompt in referee_of(c).awaited(world, c)]

    def up(self):
        """The names of those who are awaited."""
        return ["GM" if p.actor == GM else self.world().get(Character, p.actor).name for _, p in self.awaited()]

    def random_move(self):
        """Someone who is awaited makes one of their legal moves. Each kind of move is as likely as any other."""
        conflict, prompt = self.random.choice(self.awaited())
        user = self.player_of(prompt.actor)
        by_verb = {}
        for move in legal_moves(self.world(user), conflict, prompt.actor):
            by_verb.setdefault(move.verb, []).append(move)
        assert by_verb, f"{prompt} has no legal move"
        move = self.random.choice(self.random.choice(list(by_verb.values())))
        return self.do("gm" if isinstance(move, InConflict) and move.by is Who.GM else user, move)

    def fork(self):
        other = copy.copy(self)
        other.state = State(copy.deepcopy(self.state.texts), self.state.serial, self.state.journalled)
        other.journal = dict(self.journal)
        return other

    def show_everything(self):
        """Draw every status and panel, which must all fit Discord's limits."""
        for user in self.users:
            world = self.world(user)
            for conflict in running(world):
                for message in (boards.status(world, conflict), *boards.own_panels(world, conflict)):
                    assert pages(message, LARGE)[0].content


def assert_gm_is_never_stuck(game, skips=3):
    """From here the GM can skip anyone, play any NPC as suggested, remove anyone, and end any conflict."""
    for conflict, prompt in game.awaited():
        game.fork().do("gm", Skip(conflict=conflict.id, actor=max(prompt.actor, 0)))
        if prompt.actor != GM:
            game.fork().do("gm", referee_of(conflict).suggest(game.world(), conflict, prompt.actor))
    for conflict in running(game.world()):
        if conflict.cast():
            leaving = game.fork()
            leaver = game.random.choice(list(conflict.cast()))
            leaving.do("gm", Withdraw(conflict=conflict.id, actor=leaver)).show_everything()
            assert all(leaver not in c.cast() for c in running(leaving.world()) if c.id == conflict.id)
    absent = game.fork()
    for _ in range(skips):
        if waiting := absent.awaited():
            absent.do("gm", Skip(conflict=waiting[0][0].id))
    for _ in range(10):
        if left := running(absent.world()):
            absent.do("gm", End(conflict=left[-1].id))
    assert not running(absent.world())


def play_at_random(game, invariant=lambda game: None, most=400, checking=0.2):
    """Play until nobody is awaited, or for `most` moves. Returns whether it ended.

    After each move `invariant` holds. At a share of them, undo and redo are exact and the GM is not stuck.
    """
    for _ in range(most):
        if not game.awaited():
            return True
        before = game.records()
        game.random_move()
        invariant(game)
        if game.random.random() < checking:
            after = game.records()
            if after != before:
                assert game.do("gm", Undo()).records() == before
                invariant(game)
                assert game.do("gm", Redo()).records() == after
            game.show_everything()
            assert_gm_is_never_stuck(game)
    return not game.awaited()
