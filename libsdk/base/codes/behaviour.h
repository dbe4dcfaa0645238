#ifndef RIFT_BASE_CODES_BEHAVIOUR_H
#define RIFT_BASE_CODES_BEHAVIOUR_H

#define RIFT_BEHAVIOUR_CODES(X) \
	X(BEHAVIOUR_SYNTAX, "behaviour-syntax", ERROR, "A guard, time or action cannot be read", \
	  "Guards look like `ammo > 0 and heat < 1`, and actions like `fire` or `fuel -= 1`. The carets show where the " \
	  "text stops making sense.") \
	X(BEHAVIOUR_NAME, "behaviour-name", ERROR, "A behaviour or part names something that the item does not have", \
	  "Mend the spelling, or add the state, variable, stat, event, sound, animation, slot or point.") \
	X(BEHAVIOUR_TYPE, "behaviour-type", ERROR, "A number stands where true or false belongs, or the other way round", \
	  "`when` needs a comparison, so write `ammo > 0` and not `ammo`. A variable whose `start` is `true` or `false` " \
	  "holds only those.") \
	X(STATE_UNUSED, "state-unused", WARNING, "No transition leads to this state", \
	  "An item starts in its first state. Add a transition with `to` that leads here, or remove the state.") \
	X(DEAD_END, "dead-end", WARNING, "Nothing leads out of this state", \
	  "An item that gets here stays for good. Add a transition with `to`, or say `final \"true\"` if that is meant.") \
	X(INSTANT_LOOP, "instant-loop", ERROR, "States lead to each other without any time passing", \
	  "Give one transition of the loop an `after` or an `on`.") \
	X(GUARDS_OVERLAP, "guards-overlap", WARNING, "Guards that can hold at once lead round in no time", \
	  "With `heat > 1` one way and `heat < 2` the other, an item at 1.5 never comes to rest. Make the guards exclude " \
	  "each other, or give one transition an `after` or an `on`.") \
	X(TRANSITION_UNUSED, "transition-unused", WARNING, "An earlier transition is always taken first", \
	  "Transitions are tried from the top. Move this one up, or give the earlier one a `when`.") \
	X(BAD_MODIFIER, "bad-modifier", WARNING, "A modifier does nothing, or not what it seems to", \
	  "Give it `set`, `add`, `percent` or `multiply`. A tenth more is `percent \"10\"`.") \
	X(BAD_DEFAULT_PART, "bad-default-part", ERROR, "An item cannot start with this attachment", \
	  "Give the attachment a tag that the slot accepts, and see that no part starts with itself inside.") \
	X(CUE_PAST_END, "cue-past-end", ERROR, "A cue comes after its animation has ended", \
	  "Move the cue, or make the animation's `length` match the clip.") \
	X(BAD_SCENARIO, "bad-scenario", ERROR, "A scenario cannot be played", \
	  "It names something that it has not set up, or a step says too little. The message tells which.") \
	X(SCENARIO_FAILED, "scenario-failed", ERROR, "Something that a scenario expects did not happen", \
	  "The timeline printed with it shows what did. Mend the item, or the scenario.")

#endif
