"""Applying a paste post by post. The preview is the same work, kept instead of applied."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require, require_room
from vtt.games.newreality.chat import meaning, prose, repeats, throws
from vtt.games.newreality.chat.posts import Post, posts_of
from vtt.games.newreality.chat.rounds import Rounds, insist_on_no_flight
from vtt.games.newreality.chat.steps import ChatWhy, Rehearsal, Step
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules import aiming, contests, flow, ground, roster, slots, turns
from vtt.games.newreality.rules.play import Play

MOST_LINES = 3000
# A longer paste stops there, as it does for an outcome, so that its preview can be read.
MOST_ROLLS = 60
_LONGEST_TALE = 8000


class Run(Rehearsal):
    """All that a paste does. `waiting` are the rolls after the place where it had to stop."""

    def __init__(self, state: State, command: c.Paste) -> None:
        require_room(command.text, c.LONGEST_PASTE)
        count = len(command.text.splitlines())
        require(count <= MOST_LINES, ChatWhy.TOO_MANY_LINES, count=count, limit=MOST_LINES)
        super().__init__(state, command)
        self._done, self._rounds = set(command.done), Rounds(self, command.outcome)
        self.posts = self._read(command)
        self._marks = repeats.digests(self.posts)
        self._repeats = repeats.repeats(self.posts, self._marks, state.seen_lines, resumed=bool(self._done))
        self.waiting: list[Post] = []
        # For each player, their words since their last attack, and the deeds in them that are yet to be done.
        self._told: dict[str, str] = {}
        self._deeds: dict[str, list[tuple[Step, Post, prose.Deed]]] = {}
        self._play_all()

    def _read(self, command: c.Paste) -> list[Post]:
        """A stranger whom the master says is someone is that someone from then on."""
        posts = list(posts_of(self.state, command.text, command.shapes))
        names = {post.stranger: who for post in posts if post.stranger and (who := self.fix(post.key).who)}
        self.nicknames = {name: who for name, who in names.items() if self.state.find(who)}
        for name, who in self.nicknames.items():
            actor = self.play.actor(who)
            nicknames = (*self.play.sheet(actor).nicknames, name)
            roster.edit_card(self.play, c.EditCard(who, replace(actor.card, nicknames=nicknames)))
        return list(posts_of(self.state, command.text, command.shapes)) if self.nicknames else posts

    def _play_all(self) -> None:
        for place, post in enumerate(self.posts):
            if not self._take(post, self.posts[place + 1 :] if post.is_roll else ()):
                self.waiting = [later for later in self.posts[place:] if later.is_roll]
                break
        else:
            for key in list(self._deeds):
                self._do_deeds(key)
        if self.waiting or any(
            step.played and step.post and step.post.reading.shape != "bare" for step in self.steps
        ):
            if not self.waiting:
                self._rounds.finish()
            self._rounds.tidy()
        self._remember()

    def _remember(self) -> None:
        posts = {step.post.key: step.post for step in self.steps if step.post and step.status != "seen"}
        kept = (
            self._marks[key]
            for key, post in posts.items()
            if post.reading.shape in ("roll", "prose") and not post.own
        )
        self.state.seen_lines = (*self.state.seen_lines, *kept)[-repeats.REMEMBERED_LINES :]

    def _take(self, post: Post, following: Sequence[Post]) -> bool:
        """False if the paste stops before it."""
        fix, repeat = self.fix(post.key), self._repeats[post.key]
        key = fix.who or post.actor
        step = Step(key=post.key, post=post, actor=key, again=repeat == "again")
        if post.reading.shape == "prose" and not post.own:
            self._listen(post)
            self._do_deeds_if_free(post.actor)
        elif post.key in self._done or (post.is_roll and repeat == "seen" and not fix.use):
            self._pass_over(step)
        elif post.own and post.reading.shape == "prose":
            pass
        elif not post.is_roll:
            self.skip(step, "outcome" if post.own else "unclear")
        elif fix.use is False:
            self.skip(step, "dropped")
        elif post.reading.shape == "bare" and not fix.who:
            self._bare(step, post, fix)
        elif not key:
            self.skip(step, "stranger")
        elif sum(one.played and one.kind == "roll" for one in self.steps) >= MOST_ROLLS:
            return False
        else:
            return self._roll(step, post, following)
        return True

    def _pass_over(self, step: Step) -> None:
        """What was told before an old roll went with it, unless the attack is still to come."""
        turn = turns.current_turn(self.state)
        if not (turn and turn.actor == step.actor and turn.spent == ("defence",)):
            self._told.pop(step.actor, None)
        if step.key not in self._done:
            self.skip(step, "seen")

    def _listen(self, post: Post) -> None:
        actor = self.state.find(post.actor)
        if actor is None:
            return
        self._told[actor.id] = f"{self._told.get(actor.id, '')} {post.words}."[-_LONGEST_TALE:]
        for deed in prose.deeds_in(self.state, actor, post.words):
            step = Step(key=f"{post.key}/{deed.words}", kind="deed", post=post, actor=actor.id)
            if step.key in self._done:
                continue
            if self._repeats[post.key] == "seen" and not self.fix(step.key).use:
                self.skip(step, "seen")
            else:
                self._deeds.setdefault(actor.id, []).append((step, post, deed))

    def _bare(self, step: Step, post: Post, fix: c.Correction) -> None:
        """A typed die goes to whichever roll is next."""
        try:
            due = flow.next_roll(self.play)
        except Refusal as refusal:
            self.skip(step, "refused", refusal)
            return
        command = flow.with_die(self.state, due, post.reading.die)
        if isinstance(command, c.AnswerCall):
            # It waits for a phone, or for the master's own key.
            self.skip(step, "refused", Refusal(Why.NO_ROLL_DUE))
            return
        if isinstance(command, c.Attack):
            command = replace(command, targets=fix.targets)
            step = replace(step, actor=command.actor)
        elif isinstance(command, c.Defend):
            step = replace(step, actor=contests.waiting(self.state, command.attack)[0].id)
        self.attempt(replace(step, command=command), lambda play: throws.throw(play, command, post, fix))

    def _roll(self, step: Step, post: Post, following: Sequence[Post]) -> bool:
        key, fix = step.actor, self.fix(post.key)
        role = meaning.role_of(self.state, self.play.actor(key), post, fix, self._told.get(key, ""))
        if role in ("attack", "defence") and self.play.actor(key).standing:
            if self._rounds.has_attacked(self.play.actor(key)):
                for other in list(self._deeds):
                    self._do_deeds_if_free(other)
            if not self._rounds.make_way(key):
                return False
        role = meaning.role_of(self.state, self.play.actor(key), post, fix, self._told.get(key, ""))
        told = " ".join([self._told.get(key, ""), *_afterwords(key, following)])
        if role == "attack":
            self._listen(post)
            self._do_deeds(key)
            self._told.pop(key, None)
        actor = self.play.actor(key)
        if not fix.use and role in ("attack", "defence") and (reason := self._too_late(key, role)):
            self.skip(step, "moot", reason)
            return True
        try:
            command = meaning.command_for(self.state, actor, post, told, fix)
        except Refusal as refusal:
            self.skip(step, "refused", refusal)
            return True
        self.attempt(replace(step, command=command), partial(self._throw, command, post, fix))
        self._do_deeds_if_free(key)
        return True

    def _too_late(self, key: str, role: str) -> Refusal | None:
        """Players post without knowing how the rolls before theirs have gone."""
        actor = self.play.actor(key)
        if not actor.standing:
            return Refusal(CommonWhy.DOWN, who=self.state.who(actor))
        # The fight still waits for the defences that are due, but nobody is left to attack.
        unopposed = role == "attack" and self.state.fight and not turns.contested(self.state)
        return Refusal(ChatWhy.FIGHT_DECIDED) if unopposed or turns.decided(self.state) else None

    def _throw(self, command: meaning.Rolled, post: Post, fix: c.Correction, play: Play) -> None:
        play.insist(fix.use or self._repeats[post.key] != "unsure", ChatWhy.REPEATED)
        if isinstance(command, c.Attack):
            insist_on_no_flight(play)
        throws.throw(play, command, post, fix)

    def _do_deeds_if_free(self, key: str) -> None:
        """They come after the player's defences. What is told after an attack waits for the next turn."""
        if key in self._deeds and not self._rounds.has_attacked(self.play.actor(key)):
            self._rounds.make_way(key, main=False)
            if not self.play.actor(key).incoming:
                self._do_deeds(key)

    def _do_deeds(self, key: str) -> None:
        for proposed, post, deed in self._deeds.pop(key, []):
            fix = self.fix(proposed.key)
            if fix.use is not False:
                self._rounds.make_way(key, main=False)
            command = self._deed(post, deed, key, fix)
            step = replace(proposed, command=command)
            if command is None:
                self.skip(step, "moot", Refusal(ChatWhy.NO_POTION, who=self.state.who(self.play.actor(key))))
            elif isinstance(command, c.Walk) and ground.whereabouts(self.state, self.play.actor(key)):
                self.skip(step, "moot", Refusal(Why.MOVES_ON_MAP, who=self.state.who(self.play.actor(key))))
            elif fix.use is False:
                self.skip(step, "dropped")
            else:
                self.attempt(step, partial(_do, command), proposed=not fix.use)

    def _deed(self, post: Post, deed: prose.Deed, key: str, fix: c.Correction) -> c.Walk | c.Attack | None:
        actor = self.play.actor(key)
        if deed.metres:
            return c.Walk(fix.metres or deed.metres, key)
        move = fix.move or prose.named_powers(actor).things.get(deed.words)
        if move is None:
            return None
        if move.item is not None and prose.DRINKS.search(post.words):
            return c.Attack(fix.targets or (key,), move, actor=key)
        clause = post.words[post.words.find(deed.words) :].split(".")[0]
        return c.Attack(fix.targets or meaning.targets_for(self.state, actor, move, clause), move, actor=key)


def _afterwords(key: str, following: Sequence[Post]) -> Iterator[str]:
    """Some roll first and describe it after. Words before another roll of theirs belong to that one."""
    own = [post for post in following if post.actor == key]
    if not any(post.is_roll for post in own):
        yield from (post.words for post in own[:3])


def _do(command: c.Walk | c.Attack, play: Play) -> None:
    with flow.adjustment_kept(play):
        if isinstance(command, c.Walk):
            slots.walk(play, command)
        else:
            aiming.attack(play, command)


def paste(play: Play, command: c.Paste) -> None:
    """All of it or none: a row that the rules refuse stops the paste, unless it is dropped or waived."""
    run = Run(play.state, command)
    if not any(step.played for step in run.steps) and not (run.waiting and run.play.events):
        again = [c.Correction(step.key, use=True) for step in run.steps if step.status == "seen"]
        moot = next((step.refusal for step in run.steps if step.refusal), None)
        if moot and not again:
            moot.waivable = False
            raise moot
        require(again, Why.ROUND_OPEN if run.waiting else Why.NOT_UNDERSTOOD, who=_due(run.state))
        play.insist(False, Why.ALREADY_SEEN)
        run = Run(play.state, replace(command, corrections=(*command.corrections, *again)))
    for step in run.steps:
        if step.status == "refused" and step.refusal and not (play.force and step.refusal.waivable):
            raise step.refusal
    play.state = run.state
    play.events += run.play.events
    for step in run.steps:
        if step.status in ("unclear", "stranger"):
            play.emit(e.ChatNoted(step.text[:200]))


def _due(state: State) -> object:
    actor = turns.current_actor(state)
    return state.who(actor) if actor else ""
