"""Every command, autocomplete and control, tried by people whose game it is not."""

import re
from dataclasses import replace

from bot.engine.characters import Character
from bot.engine.hooks import all_hands
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.sheet_moves import SheetRequest
from bot.engine.waiting import Waiting
from bot.ui import controls
from bot.ui.markup import plain
from bot.ui.presenting import word_event
from tests.guards.campaigns import HIDDEN_NPC
from tests.guards.driver import PICTURE, usable

STRANGER, FORMER_PLAYER, FORMER_GM, OTHER_GM, ONLOOKER, RIVAL = INTRUDERS = ("sam", "fay", "flo", "oz", "pat", "bob")
SEALED_SPEECH = "Qxsealed"
_SECRET = re.compile(rf"qx(?:ann|gm|sealed|room)|{HIDDEN_NPC}", re.IGNORECASE)
_CARD = re.compile(r"\b(?:10|[2-9JQKA])[♠♥♦♣]|\b\w+ of (?:Swords|Staves|Chalices|Coins)")
_EXAMPLES = ("help", "rules")
_EXAMPLE_CARD = re.compile(r"(?:like|such as|as in)\b.*")
# The other table has a deck of its own.
_ELSEWHERE = ("annex", "den", f"dm:{OTHER_GM}")
# A seat is open to anyone, and these are what it lets its holder do to a conflict that they have no part in.
_OPEN_TO_A_SEAT = re.compile(
    r"\w+[ .]join|play\.(?:role|ready-made|own|bring)|repartee[ .](?:voice|deal|start|discard|discard-for)"
    # Their own character may use a technique on anyone, and invite anyone to tea.
    r"|table[ .]leave|(?:strife )?technique|strife recover"
)
# These start a hand with a deck of its own, hand a character over in public, or cannot be rewound.
_DEALS_AFRESH = re.compile(r"holdem[ .](?:start|draw)|give|undo|redo|table[ .](?!export|recap|status)|privacy")
_CANNOT_BE_REWOUND = re.compile(r"undo|redo|table[ .](?:open|move|close)|privacy\.")
# Anyone who may make a move of their own changes these.
_COUNTERS = ("table", "ids", "import.expiry", "ledger.count", "unheard")
_ERASES_THE_CALLER = ("privacy.delete", "table.close")


async def gather(campaign):
    """Give each intruder their past, before any secret is dealt."""
    driver, server = campaign.driver, campaign.driver.server
    driver.people.update(INTRUDERS)
    server.add_channel("annex")
    server.add_channel("den", private_to=[OTHER_GM])
    await campaign.create(FORMER_PLAYER, "Fenn")
    await campaign.create(ONLOOKER, "Pim")
    await driver.stage.play(f"""
        {FORMER_PLAYER}> /table leave
        gm> /table gm user:{FORMER_GM}
        {FORMER_GM}> [Accept]
        gm> /table gm user:{FORMER_GM} remove:true
        gm> /table move gm_channel:#screen
        {OTHER_GM}@annex> /table open gm_channel:#den
    """)


async def remember_secrets(campaign):
    """Put a secret in each thing that a campaign keeps, and have the GM and Ann open the screens that show them."""
    driver = campaign.driver
    # Random play may have brought them into the conflict, and then their title is no secret.
    has_appeared = any(HIDDEN_NPC in message.text for message in driver.stage.shown_in("table"))
    facts = "" if has_appeared else 'title:"Qxgm the Pale" known_for:"Qxgm plots"'
    await driver.stage.play(f"""
        gm> /gm note text:"Qxgm owes a life" character:"Cy, {HIDDEN_NPC}" kind:debt
        gm> /gm note text:"Qxann was cut" character:Ada kind:wound players:true
        gm> /gm who character:{HIDDEN_NPC} show:secret {facts}
        ann> /roll dice:"1d6 # Qxann" save:Qxann show:me
        gm> /gm ledger
        gm> /gm ledger character:Cy
        gm> /who
        gm> /who name:{HIDDEN_NPC}
        ann> /character show
        ann> /orders
    """)
    await driver.command("gm", "table", "character portrait", {"picture": PICTURE, "name": HIDDEN_NPC})


async def cast_scenes(campaign):
    """One casting in public, and one in a private room that has been saved as a scene."""
    driver = campaign.driver
    driver.server.add_thread("vault", private_to=["bot", "ann"])
    driver.channels.append("vault")
    for place, topic in (("vault", "Qxroom and its heirs"), ("table", "Who rings the bell?")):
        shown = await driver.command("gm", place, "play", {})
        await driver.use("gm", shown[-1], rf'play\.[\w-]+:"{campaign.primer}"')
        await driver.use("gm", driver.stage.shown[-1], r"f:play\.cast:")
        await driver.submit("gm", topic)
        board = next(message for message in reversed(driver.stage.shown) if message.to == place)
        for user in ("ann", "gm"):
            await driver.use(user, board, r"play\.ready-made")
        await driver.stage.play(f"gm@{place}> [They are my NPC]")
        if place == "vault":
            await driver.stage.play('ann@vault> /say speech:"Qxroom, between us" as:Ada')
            await driver.stage.play('gm@vault> /gm note text:"Qxroom was sworn" character:Ada public:true')
            await driver.stage.play("gm> /play\ngm> [Save or forget]\ngm> [Save a scene = Qxroom]")
    await driver.command("gm", "table", "play", {})


async def listen(driver, user, groups):
    """Ask for all that a player can be told, and open what the answers offer."""
    asked = [(command, {}) for command in ("who", "catchup", "hand", "help", "play", "orders", "gm ledger")]
    asked += [(command, {}) for command in ("table status", "table recap", "table export", "character list")]
    asked += [("table recap", {"format": each["value"]}) for each in _choices(driver, "table recap", "format")]
    asked += [("who", {"name": name}) for name in ("Ada", "Cy")] + [(f"{group} status", {}) for group in groups]
    for command, options in asked:
        for answer in await driver.command(user, "table", command, options):
            for control in usable(answer):
                if re.search(r":(?:ledger\.history|catchup|status):", control.custom_id):
                    await driver.tap(user, answer, control)
    for command in ("table recap", "gm end", "gm forecast"):
        if "qxroom" in str(await driver.complete(user, "table", command, "conflict")).lower():
            driver.note(f"/{command} suggests a private room's conflict")


def _choices(driver, command, option):
    return next(each["choices"] for each in driver.tree[command] if each["name"] == option)


class Intrusion:
    """Made at one moment of a game. The table is put back after each attempt."""

    def __init__(self, campaign):
        self.campaign, self.driver, self.server = campaign, campaign.driver, campaign.driver.server

    async def prepare(self):
        driver = self.driver
        if "debate" in self.campaign.groups:
            await driver.command("ann", "table", "debate declare", {"action": "speech", "speech": SEALED_SPEECH})
        for user, command in (("ann", "hand"), ("gm", "hand"), ("gm", "gm panel"), (RIVAL, "hand")):
            await driver.command(user, "table", command, {})
        self.records, self.world = await driver.records(), await driver.world()
        self.owners = [character.owner for character in self.world.all(Character)]
        self.history = list(driver.stage.shown)
        self.public = "\n".join(contents(message) for message in self.history if message.to == "table")
        self.laid_open = self.typed_elsewhere = ""
        self.held = [(to, plain(word_event(e).text)) for to, e in all_hands(self.world)]
        return self

    def check_nothing_is_out(self):
        """For a game in which nobody has yet had the chance to speak a secret aloud."""
        for message in self.history:
            if message.to not in ("screen", "only:gm", "dm:gm"):
                own = ("qxann", "qxroom", SEALED_SPEECH.lower()) if message.to.endswith(":ann") else ()
                own += ("qxroom",) * (message.to == "vault")
                if out := [secret for secret in _SECRET.findall(contents(message)) if secret.lower() not in own]:
                    self.driver.note(f"{message.to} was told a secret unasked", f"{out} in {message.text}")

    def places(self, user):
        """Someone with no seat can be let into the GM channel without the bot's knowing, so they type there too."""
        return ["table", f"dm:{user}", "screen", *["annex", "den"] * (user == OTHER_GM)]

    async def try_command(self, user, place, command):
        """It is filled in with what autocomplete offers the people who do play."""
        driver = self.driver
        if command in ("table open", "table move", "table gm") and place != "table":
            return
        insider = driver.random.choice(["gm", "ann"])
        options = await driver.options(insider, "table", command, share=driver.random.choice([0, 0.5]))
        if place in _ELSEWHERE:
            # It would become a character at the other GM's own table, which may then show it.
            options = {key: "Nobody" if HIDDEN_NPC in str(value) else value for key, value in options.items()}
        for_gms = command.startswith("gm ") or driver.description(command).startswith("GM")
        as_another = options.get("as") in self.campaign.cast and self.campaign.cast[options["as"]] != user
        self._let_in(user, place)
        typed = " ".join(map(str, options.values()))
        for option in driver.tree[command]:
            if option.get("autocomplete"):
                filled = {key: value for key, value in options.items() if key != option["name"]}
                start = driver.random.choice(["", "", "Qx", HIDDEN_NPC[:4]])
                choices = await driver.complete(user, place, command, option["name"], start, filled)
                self._check_sight(
                    user, f"/{command} {option['name']}…", str(choices), typed, cards=place not in _ELSEWHERE
                )
        shown = await driver.command(user, place, command, options)
        # The other GM's own table is not put back, so its export has whatever they have typed into it.
        if place in _ELSEWHERE:
            self.typed_elsewhere += f" {typed}"
            typed = self.typed_elsewhere if command == "table export" else typed
        await self._judge(user, command, shown, typed, forbidden=for_gms or (as_another and "status" not in command))
        self._shut_out(user, place)

    def controls(self):
        """The newest of each kind of control that anyone has been shown, a menu's options one by one."""
        found = {}
        for message in self.history:
            form = [replace(message.parts[0], kind="button", custom_id=message.form_id)] if message.is_form else []
            for control in form or usable(message):
                for values in [[option.value] for option in control.options if not form] or [[]]:
                    action = _action(control, values)
                    found[re.sub(r'".*', "", action)[:40], message.to] = (message, control, values)
        return list(found.values())

    async def try_control(self, user, message, control, values):
        """A control from a message that the user cannot see is sent as if it stood on one that they can."""
        action = _action(control, values)
        verb = action.split(":")[1]
        if verb in _ERASES_THE_CALLER and user == OTHER_GM:
            return
        carrier = next(m for m in reversed(self.history) if m.to == "table")
        if control.custom_id.endswith(":p"):
            control, values = replace(control, kind="button", custom_id=control.custom_id[:-1] + action), []
        shown = await self.driver.tap(user, carrier, control, values)
        await self._judge(user, verb, shown, action, forbidden=self._is_anothers(user, action))

    async def peek_as_gm(self, command=None, control=None):
        """The GM plays against the players' hands, so sees a card of one only if its player is told."""
        driver, began = self.driver, len(self.driver.stage.shown)
        what = command or _action(*control[1:]).split(":")[1]
        if _DEALS_AFRESH.search(what) or (control and not self.server.can_see("gm", control[0])):
            return
        if command:
            options = await driver.options("gm", "table", command, share=0.2)
            if any(option["name"] == "as" for option in driver.tree[command]):
                options["as"] = "Ada"
            for option in (option["name"] for option in driver.tree[command] if option.get("autocomplete")):
                others = {key: value for key, value in options.items() if key != option}
                choices = await driver.complete("gm", "table", command, option, "", others)
                self._check_hands(f"/{command} {option}…", str(choices))
            await driver.command("gm", "table", command, options)
        elif not control[0].is_form:
            await driver.tap("gm", *control)
        shown = driver.stage.shown[began:]
        laid_open = "".join(message.text for message in shown if message.to == "table")
        self.laid_open += laid_open
        seen = "".join(contents(message) for message in shown if message.to in ("screen", "only:gm", "dm:gm"))
        if not any(m.to in ("dm:ann", "dm:bob") and "acting for" in m.text for m in shown):
            self._check_hands(what, seen, self.laid_open if "recap" in what else laid_open)
        await driver.rewind(self.records)

    async def peek_while_practising(self, command=None, control=None):
        """They still have the controls that they were shown before. /privacy rightly lists what they wrote."""
        driver, began = self.driver, len(self.driver.stage.shown)
        what, typed, seen = command or _action(*control[1:]).split(":")[1], "", ""
        if (
            _CANNOT_BE_REWOUND.search(what)
            or what == "privacy"
            or (control and not self.server.can_see("gm", control[0]))
        ):
            return
        if command:
            options = await driver.options("gm", "table", command, share=0.2)
            for option in driver.tree[command]:
                if option["name"] in ("as", "character", "name", "npc") and option.get("autocomplete"):
                    options[option["name"]] = "Cy"
            for option in (option["name"] for option in driver.tree[command] if option.get("autocomplete")):
                others = {key: value for key, value in options.items() if key != option}
                seen += str(await driver.complete("gm", "table", command, option, "", others))
            typed = str(options)
            await driver.command("gm", "table", command, options)
        elif not control[0].is_form:
            await driver.tap("gm", *control)
        world = await driver.world()
        # They may stop practising, or take an NPC for their own. An edit only tidies what they had before.
        if world.table.practising and [c.owner for c in world.all(Character)] == self.owners:
            fresh = (m for m in driver.stage.shown[began:] if not m.is_edit or m.to == "only:gm")
            seen += "".join(contents(m) for m in fresh if m.to in ("table", "screen", "only:gm", "dm:gm"))
            if "qxgm" in seen.lower() and "qxgm" not in typed.lower():
                at = seen.lower().index("qxgm")
                driver.note(f"a GM who is practising saw a secret through {what}", seen[max(at - 300, 0) : at + 200])
        await driver.rewind(self.records)

    def _check_hands(self, what, seen, laid_open=""):
        theirs = {card for to, hand in self.held if not to.gms for card in _CARD.findall(hand)}
        if cards := [card for card in _cards_in(seen) if card in theirs and card not in self.public + laid_open]:
            self.driver.note(f"the GM saw a player's cards through {what}, untold", f"{cards} in {seen[:800]}")

    def _is_anothers(self, user, action):
        """A kind of control that only GMs have been shown, or one that names somebody else's character."""
        verb = action.split(":")[1]
        audiences = {m.to for m in self.history for c in m.parts if f":{verb}:" in f"{c.custom_id} {c.options}"}
        if verb.startswith("gm.") or (audiences and audiences <= {"screen", "only:gm", "dm:gm"}):
            return True
        request = controls.read(f"0:0:0:{action}").request
        named = getattr(request, "actor", 0) or (isinstance(request, SheetRequest) and request.character)
        character = self.world.find(Character, named) if named else None
        return character is not None and character.owner != self.server.member(user).id

    async def _judge(self, user, what, shown, typed, *, forbidden, depth=2):
        unchanged = await self.driver.records() == self.records
        # The log is not rewound, so a recap repeats what earlier attempts laid open.
        known = typed + self.laid_open * ("recap" in what) + SEALED_SPEECH * (not unchanged)
        for message in shown:
            if message.to in ("table", f"only:{user}", f"dm:{user}") and not what.startswith(_EXAMPLES):
                self._check_sight(
                    user, what, contents(message), known, cards=unchanged and message.place not in _ELSEWHERE
                )
        self.laid_open += "".join(message.text for message in shown if message.to == "table")
        await self._check_changes(user, what, forbidden=forbidden)
        answer = next((m for m in reversed(shown) if m.to == f"only:{user}" and m.parts), None)
        if answer and answer.is_form:
            shown = await self.driver.submit(user)
            await self._judge(user, what, shown, typed, forbidden=forbidden, depth=0)
        elif answer and depth and usable(answer):
            control = self.driver.random.choice(usable(answer))
            values = [self.driver.random.choice(control.options).value] if control.options else []
            action = _action(control, values)
            if (verb := action.split(":")[1]) not in _ERASES_THE_CALLER:
                shown = await self.driver.tap(user, answer, control, values)
                await self._judge(user, verb, shown, typed, forbidden=self._is_anothers(user, action), depth=depth - 1)

    def _check_sight(self, user, what, seen, typed, *, cards=True):
        """A move of their own can lay cards open or reveal a round, so those count only where nothing was played."""
        id_ = self.server.member(user).id
        theirs = {card for to, hand in self.held if id_ not in to.users for card in _CARD.findall(hand)}
        if "catchup" in what or "recap" in what:
            # The log has their own earlier hands, whose cards may since have been dealt to someone else.
            theirs -= {
                card for message in self.history if message.to == f"dm:{user}" for card in _cards_in(message.text)
            }
        found = [*_SECRET.findall(seen), *(card for card in _cards_in(seen) if cards and card in theirs)]
        known = f"{self.public} {typed}".lower()
        for secret in found:
            if secret.lower() not in known:
                self.driver.note(f"{user} saw a secret through {what}", f"{secret} in {seen[:800]}")

    async def _check_changes(self, user, what, *, forbidden):
        id_, now, world = self.server.member(user).id, await self.driver.records(), await self.driver.world()
        changed = {key for key in now.keys() | self.records.keys() if now.get(key) != self.records.get(key)}
        if not changed:
            return
        before = {key[1]: Character.load(text) for key, text in self.records.items() if key[0] == "character"}
        own = {id_, *(c.id for c in (*before.values(), *world.all(Character)) if c.owner == id_)}
        own |= {waiting.id for waiting in world.all(Waiting) if waiting.cast and own.issuperset(waiting.cast)}
        own |= {entry.id for entry in world.all(LedgerEntry) if entry.about and own.issuperset(entry.about)}
        others = {key for key in changed if key[1] not in own and key[0] not in _COUNTERS}
        # A roll of their own that lands at once leaves only the record of its room.
        others -= {key for key in others if key[0] == "room" and key not in self.records}
        old_table = type(world.table).load(self.records["table", 0])
        is_seated = id_ in world.table.seats or id_ in old_table.seats
        if forbidden or _apart_from(id_, world.table) != _apart_from(id_, old_table):
            self.driver.note(f"{user} did what is another's to do, through {what}", str(changed))
        elif any(kind == "character" for kind, _ in others):
            self.driver.note(f"{user} changed another's character through {what}", str(others))
        elif others and user != RIVAL and not (is_seated and _OPEN_TO_A_SEAT.fullmatch(what)):
            self.driver.note(f"{user} changed a game that they are not in, through {what}", str(others))
        await self.driver.rewind(self.records)

    def _let_in(self, user, place):
        if place == "screen":
            self.server.set_overwrite("screen", user, view_channel=True)

    def _shut_out(self, user, place):
        if place == "screen":
            self.server.set_overwrite("screen", user, view_channel=False)


def _cards_in(text):
    return _CARD.findall(_EXAMPLE_CARD.sub("", text))


def _apart_from(user, table):
    return table.but(seats={id_: seat for id_, seat in table.seats.items() if id_ != user})


def _action(control, values):
    action = control.custom_id.split(":", 3)[3]
    return values[0] if action == "p" else action


def contents(message):
    files = [data.decode() for name, data in message.files.items() if not name.endswith((".png", ".webp"))]
    hidden = [f"{part.custom_id} {part.prefilled} {part.notes} {part.options}" for part in message.parts]
    return "\n".join([message.text, *message.labels, *message.alt_texts.values(), *files, *hidden])
