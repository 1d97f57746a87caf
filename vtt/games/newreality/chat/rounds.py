"""Whose turn a pasted roll takes. A chat never says "end of turn": the next post does.

In a quest the players post in any order, and then the master answers with the mobs (NQ-38). In the other
modes everyone keeps to the order of initiative. With a master, a paste never runs past an outcome.
"""

from copy import copy

from vtt.games.newreality.chat.steps import Rehearsal, Step
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Turn
from vtt.games.newreality.rules import flow, ground, turns, upkeep
from vtt.games.newreality.rules.play import Play


class Rounds:
    def __init__(self, rehearsal: Rehearsal, outcome: str) -> None:
        self._rehearsal, self._play = rehearsal, rehearsal.play
        # The outcome that was due before the paste, and is given by it.
        self._outcome = outcome if isinstance(flow.next_command(rehearsal.state), c.EndRound) else None
        # The turns of those who have posted in this round, while somebody else's post is played.
        self._open: dict[str, Turn] = {}
        self._answered = False

    @property
    def _in_quest(self) -> bool:
        return self._play.state.mode == "quest" and turns.taking_turns(self._play.state)

    def _turn_of(self, key: str) -> Turn | None:
        turn = turns.current_turn(self._play.state)
        return turn if turn and turn.actor == key and turn.spent else self._open.get(key)

    def has_attacked(self, actor: Actor) -> bool:
        turn = self._turn_of(actor.id)
        return self._play.state.has_acted(actor) or (turn is not None and turn.main_spent)

    def _give_outcome(self) -> None:
        if self._outcome is not None:
            flow.take(self._play, c.EndRound(self._outcome))
            self._outcome = None

    def _hand_to(self, key: str) -> None:
        """Everyone else waits, for as long as it is theirs."""
        fight, waiting = self._play.fight, turns.still_to_act(self._play.state)
        if fight.turn and fight.turn.spent:
            self._open[fight.turn.actor] = copy(fight.turn)
        fight.delayed = tuple(other.id for other in waiting if other.id != key)
        fight.turn = self._open.pop(key, Turn(key))
        upkeep.fire(self._play)

    def _close(self, key: str) -> None:
        """An attack that they have not answered goes on waiting."""
        self._hand_to(key)
        if (actor := self._play.actor(key)) is turns.current_actor(self._play.state):
            turns.close_turn(self._play, actor)
        turns.keep_order(self._play)

    def make_way(self, key: str, *, main: bool = True) -> bool:
        """False if the paste has to stop here. Without `main`, it is for a deed that fits in any turn."""
        self._give_outcome()
        if not self._in_quest:
            return self._in_order(key, main=main)
        actor = self._play.actor(key)
        if self._must_answer(actor) or not actor.standing or self._play.fight.fleeing:
            return True
        if not (self.has_attacked(actor) if main else self._play.state.has_acted(actor)):
            self._hand_to(key)
            return True
        if not main:
            return True
        # They have had their turn, so this is the next round's.
        self._answer()
        return self._must_answer(self._play.actor(key))

    def _must_answer(self, actor: Actor) -> bool:
        """A defence that waits for no turn."""
        state = self._play.state
        others = actor is not turns.current_actor(state)
        return others and any(turns.may_answer(state, actor, strike) for strike in actor.incoming)

    def _in_order(self, key: str, *, main: bool) -> bool:
        for _step in range(flow.patience(self._play.state)):
            state = self._play.state
            turn, step = turns.current_turn(state), flow.next_command(state)
            if not turns.taking_turns(state) or turns.due_attack(state) or self._play.fight.fleeing:
                break
            if isinstance(step, c.EndRound):
                return not main
            if step is None or (turn and turn.actor == key and not (main and turns.main_spent(state))):
                break
            if turn and turn.spent and (not turn.again or flow.die_for(state, step)):
                flow.take(self._play, c.EndTurn())
            elif flow.die_for(state, step) or not self._unrolled():
                break
        return True

    def _unrolled(self) -> bool:
        """The turn of whoever needs no die, as their tactic has it or as the master corrects it."""
        state, step = self._play.state, flow.next_command(self._play.state)
        actor = turns.current_actor(state)
        if actor is None or step is None:
            return False
        key = actor.id
        fix = self._rehearsal.fix(f"{key}@{self._play.fight.round}" + "+" * actor.memory.attacks_made)
        if fix.move or fix.targets:
            move = fix.move or (step.move if isinstance(step, c.Attack) else None)
            step = c.Attack(fix.targets, move, actor=key, end_turn=True)
        row = Step(key=fix.key, kind="mob", actor=key, command=step)
        if fix.use is False:
            self._rehearsal.skip(row, "dropped")
            flow.take(self._play, c.EndTurn())
            return True
        chosen = step

        def act(play: Play) -> None:
            with flow.adjustment_kept(play):
                flow.take(play, chosen)
                # On a map an attack leaves the turn open, but nobody drags a chip in the middle of a paste.
                waits = turns.current_actor(play.state) is play.actor(key) and turns.main_spent(play.state)
                if waits and not turns.due_attack(play.state) and ground.whereabouts(play.state, actor):
                    flow.take(play, c.EndTurn())

        self._rehearsal.attempt(row, act)
        if self._rehearsal.steps[-1].status != "roll":
            return False
        state = self._play.state
        turn = turns.current_turn(state)
        more = turn and turn.actor == key and turn.again and not turns.due_attack(state)
        return self._unrolled() if more else True

    def _silent(self) -> list[Actor]:
        waiting = turns.still_to_act(self._play.state)
        return [actor for actor in waiting if actor.is_hero and not self.has_attacked(actor)]

    def _answer_row(self) -> Step:
        return Step(
            key=f"answer@{self._play.fight.round}",
            kind="answer",
            actor=" ".join(one.id for one in self._silent()),
        )

    def _answer(self) -> None:
        """The players' turns end, and the mobs take theirs. An NPC waits for its die."""
        if self._answered or self._play.fight.fleeing or self._tied():
            return
        if self._silent():
            self._rehearsal.skip(self._answer_row(), "roll")
        self._answered = True
        for actor in turns.still_to_act(self._play.state):
            if actor.is_hero or self.has_attacked(actor):
                self._close(actor.id)
        for actor in turns.still_to_act(self._play.state):
            state = self._play.state
            if actor.sheet or not self._play.actor(actor.id).standing or not turns.taking_turns(state):
                continue
            self._hand_to(actor.id)
            if turns.current_actor(state) is not state.find(actor.id):
                continue
            if turns.due_attack(state) or self._play.fight.fleeing or not self._unrolled():
                self._answered = False
                break

    def _tied(self) -> bool:
        return any(strike.tied_with for _defender, strike in turns.waiting_attacks(self._play.state))

    def finish(self) -> None:
        """After the last line. Once every player has posted the master answers, and sooner if asked to."""
        state = self._play.state
        if self._in_quest:
            if not self._silent() or self._rehearsal.fix(self._answer_row().key).use:
                self._answer()
            else:
                self._rehearsal.skip(self._answer_row(), "dropped")
        elif (
            state.has_master
            and len(turns.still_to_act(state)) == 1
            and turns.main_spent(state)
            and not turns.due_attack(state)
        ):
            flow.take(self._play, c.EndTurn())

    def tidy(self) -> None:
        """Leaves the round as the table's own keys can go on with it: players first, then the mobs."""
        if not self._in_quest:
            return
        fight, last = self._play.fight, copy(self._play.fight.turn)
        for key, turn in list(self._open.items()):
            if turn.main_spent and key in (actor.id for actor in turns.still_to_act(self._play.state)):
                self._close(key)
        heroes = {hero.id for hero in self._play.state.heroes}
        fight.order = tuple(sorted(fight.order, key=lambda key: key not in heroes))
        fight.delayed, fight.turn = (), last if last and last.spent else None
        turns.keep_order(self._play)


def insist_on_no_flight(play: Play) -> None:
    if fugitive := play.state.find(play.state.fight.fleeing if play.state.fight else ""):
        play.insist(False, Why.FLIGHT_OPEN, who=play.who(fugitive))
