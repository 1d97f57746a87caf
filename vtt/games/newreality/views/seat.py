"""What a hero's own player knows of the fight."""

from vtt.games.newreality.model.state import State


def without_secrets(state: State) -> State:
    """A private effect would show in a bonus or a refusal, and a secret attack in the defences on offer."""
    known = state.working_copy()
    for actor in known.actors:
        actor.effects = tuple(effect for effect in actor.effects if not effect.private)
        actor.incoming = tuple(strike for strike in actor.incoming if not strike.secret)
    return known
