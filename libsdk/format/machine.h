/* A behaviour as tables. docs/behaviour-tables.md describes them. */
#ifndef RIFT_FORMAT_MACHINE_H
#define RIFT_FORMAT_MACHINE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define RIFT_MACHINE_VERSION 1
/* The same tables, in which each state is a block of a mission and any number of them run at once. */
#define RIFT_MISSION_VERSION 2
#define RIFT_MACHINE_NONE 0xFFFF
/* Of the rows in any one table. */
#define RIFT_MACHINE_MAX_ROWS 16000
/* Of the variables, and of the stats that are read. */
#define RIFT_MACHINE_MAX_VARIABLES 256
/* Of the transitions in one state that have an `after`, or neither `on` nor `to`. */
#define RIFT_MACHINE_MAX_TIMERS 32
#define RIFT_MACHINE_TEMPORARIES 64
/* Of the numbers that an action of the game's own takes. */
#define RIFT_MACHINE_MAX_PARAMETERS 4

/* Of an item's slots, points, modifiers and so on, each. */
#define RIFT_MAX_ENTRIES 128
/* Of an item with all that is attached to it. */
#define RIFT_MAX_PARTS 128

#define RIFT_MISSION_KIND "Mission"
/* A block's are its way to finish and its two ways to fail. */
#define RIFT_BLOCK_TRANSITIONS 3
#define RIFT_MISSION_MAX_POINTS 10000

/* The variables that the runtime counts in: `kills`, `dug`, and for an item `kills(ID)` and `alive(ID)`. */
#define RIFT_KILLS "kills"
#define RIFT_DUG "dug"
#define RIFT_ALIVE "alive"

/* The fields that a modifier's `word` can change. */
#define RIFT_SHOT_TYPE "Projectile.damage_type"
#define RIFT_BLAST_TYPE "Explosion.damage_type"

/* The tables follow in this order with no padding, and last the names, each ended by a NUL. */
typedef struct RiftMachineHeader
{
	uint16_t version;
	uint16_t constant_count, stat_count, variable_count, state_count, transition_count, op_count;
	uint16_t name_count;
} RiftMachineHeader;

/* The top two bits of an operand say where the number is, and the rest which one. */
typedef enum RiftOperandSpace
{
	RIFT_SPACE_CONSTANT,
	RIFT_SPACE_STAT,
	RIFT_SPACE_VARIABLE,
	RIFT_SPACE_TEMPORARY,
	RIFT_SPACE_COUNT
} RiftOperandSpace;

#define RIFT_OPERAND(space, index) ((uint16_t)((unsigned)(space) << 14 | (unsigned)(index)))
#define RIFT_OPERAND_SPACE(operand) ((operand) >> 14)
#define RIFT_OPERAND_INDEX(operand) ((operand)&0x3FFFu)

/* One past the temporaries that can be written holds the seconds in a tick. */
#define RIFT_OPERAND_DT RIFT_OPERAND(RIFT_SPACE_TEMPORARY, RIFT_MACHINE_TEMPORARIES)

/* Ops run from first to last: there are no jumps. `result` is an operand, or none. */
typedef struct RiftMachineCode
{
	uint16_t first, count, result;
} RiftMachineCode;

typedef struct RiftMachineVariable
{
	uint16_t name;
	RiftMachineCode start, min, max;
} RiftMachineVariable;

/* State 0 is the behaviour itself, whose rules hold in every state. An item starts in state 1, if there is one. */
typedef struct RiftMachineState
{
	uint16_t name;
	RiftMachineCode enter, during, exit;
	uint16_t first_transition, transition_count;
} RiftMachineState;

typedef struct RiftMachineTransition
{
	/* A name, or none. */
	uint16_t event;
	/* 0 stays. */
	uint16_t to;
	RiftMachineCode after, guard, action;
} RiftMachineTransition;

typedef struct RiftMachineOp
{
	uint16_t code, subject, a, b;
} RiftMachineOp;

/* What an op's `subject`, `a` or `b` holds. */
typedef enum RiftOpField
{
	RIFT_HOLDS_NOTHING,
	RIFT_HOLDS_NUMBER,
	RIFT_HOLDS_TEMPORARY,
	RIFT_HOLDS_VARIABLE,
	RIFT_HOLDS_NAME,
	RIFT_HOLDS_SENSE,
	RIFT_HOLDS_COUNT,
	RIFT_HOLDS_BLOCK
} RiftOpField;

/* X(NAME, subject, a, b). A row's place is its code, so add only at the end. */
#define RIFT_OPS(X) \
	X(COPY, TEMPORARY, NUMBER, NOTHING) \
	X(ADD, TEMPORARY, NUMBER, NUMBER) \
	X(SUBTRACT, TEMPORARY, NUMBER, NUMBER) \
	X(MULTIPLY, TEMPORARY, NUMBER, NUMBER) \
	X(DIVIDE, TEMPORARY, NUMBER, NUMBER) \
	X(MIN, TEMPORARY, NUMBER, NUMBER) \
	X(MAX, TEMPORARY, NUMBER, NUMBER) \
	X(FLOOR, TEMPORARY, NUMBER, NOTHING) \
	X(ABS, TEMPORARY, NUMBER, NOTHING) \
	X(LESS, TEMPORARY, NUMBER, NUMBER) \
	X(AT_MOST, TEMPORARY, NUMBER, NUMBER) \
	X(EQUAL, TEMPORARY, NUMBER, NUMBER) \
	X(UNEQUAL, TEMPORARY, NUMBER, NUMBER) \
	X(AND, TEMPORARY, NUMBER, NUMBER) \
	X(OR, TEMPORARY, NUMBER, NUMBER) \
	X(RANDOM, TEMPORARY, NUMBER, NUMBER) \
	X(SENSE, TEMPORARY, SENSE, NOTHING) \
	X(OTHER_IS, TEMPORARY, NAME, NOTHING) \
	X(HAS, TEMPORARY, NAME, NOTHING) \
	X(STORE, VARIABLE, NUMBER, NOTHING) \
	X(SET, SENSE, NUMBER, NOTHING) \
	X(FIRE, NOTHING, NUMBER, NUMBER) \
	X(RELOAD, NOTHING, NUMBER, NOTHING) \
	X(KICK, NOTHING, NUMBER, NOTHING) \
	X(STRIKE, NAME, NUMBER, NOTHING) \
	X(EXPLODE, NOTHING, NOTHING, NOTHING) \
	X(REACH, NOTHING, NUMBER, NOTHING) \
	X(AIM, NOTHING, NOTHING, NOTHING) \
	X(THROW, NOTHING, NUMBER, NOTHING) \
	X(BOUNCE, NOTHING, NUMBER, NOTHING) \
	X(STICK, NOTHING, NOTHING, NOTHING) \
	X(DROP, NOTHING, NOTHING, NOTHING) \
	X(REMOVE, NOTHING, NOTHING, NOTHING) \
	X(SOUND, NAME, NOTHING, NAME) \
	X(ANIMATION, NAME, NUMBER, NOTHING) \
	X(STOP_ANIMATION, NOTHING, NOTHING, NOTHING) \
	X(SPAWN, NAME, NUMBER, NAME) \
	X(NOISE, NOTHING, NUMBER, NOTHING) \
	X(SEND, NAME, NUMBER, NOTHING) \
	X(TELL, NAME, NUMBER, NOTHING) \
	X(GAME_ACTION, NAME, COUNT, NAME) \
	X(RETURN, NOTHING, NUMBER, NOTHING) \
	X(DISTANCE, TEMPORARY, NAME, NOTHING) \
	X(IS_AT, TEMPORARY, NAME, NOTHING) \
	X(STATUS, TEMPORARY, BLOCK, NOTHING) \
	X(START, BLOCK, NOTHING, NOTHING) \
	X(STOP, BLOCK, NOTHING, NOTHING) \
	X(FINISH, NOTHING, NUMBER, NOTHING) \
	X(SHOW, NAME, NUMBER, NUMBER) \
	X(END, NOTHING, NUMBER, NOTHING)

#define RIFT_AS_OP(name, subject, a, b) RIFT_OP_##name,
typedef enum RiftOpCode
{
	RIFT_OPS(RIFT_AS_OP) RIFT_OP_COUNT
} RiftOpCode;
#undef RIFT_AS_OP

static inline bool rift_op_has_effect(uint16_t code)
{
	return code >= RIFT_OP_STORE && (code < RIFT_OP_DISTANCE || code > RIFT_OP_STATUS);
}

/* A mission has no body, so it cannot shoot, fly or be animated. */
static inline bool rift_op_suits(uint16_t code, bool is_mission)
{
	bool is_for_both = code <= RIFT_OP_SENSE || code == RIFT_OP_STORE || code == RIFT_OP_SET || code == RIFT_OP_SOUND ||
	                   (code >= RIFT_OP_SPAWN && code <= RIFT_OP_SEND) || code == RIFT_OP_GAME_ACTION;
	return is_for_both || is_mission == (code >= RIFT_OP_DISTANCE);
}

/* What the ops before RANDOM give for the numbers `a` and `b`. */
#define RIFT_ARITHMETIC(X) \
	X(COPY, a) \
	X(ADD, a + b) \
	X(SUBTRACT, a - b) \
	X(MULTIPLY, (a * b)) \
	X(DIVIDE, b != 0 ? a / b : 0) \
	X(MIN, a < b ? a : b) \
	X(MAX, a > b ? a : b) \
	X(FLOOR, floor(a)) \
	X(ABS, fabs(a)) \
	X(LESS, a < b) \
	X(AT_MOST, a <= b) \
	X(EQUAL, a == b) \
	X(UNEQUAL, a != b) \
	X(AND, a != 0 && b != 0) \
	X(OR, a != 0 || b != 0)

static inline bool rift_op_is_unary(uint16_t code)
{
	return code == RIFT_OP_COPY || code == RIFT_OP_FLOOR || code == RIFT_OP_ABS || code == RIFT_OP_STORE;
}

static inline double rift_arithmetic(uint16_t code, double a, double b)
{
#define RIFT_AS_CASE(name, result) \
	case RIFT_OP_##name: \
		return result;
	switch (code)
	{
		RIFT_ARITHMETIC(RIFT_AS_CASE)
	default:
		return 0;
	}
#undef RIFT_AS_CASE
}

/* The built-in values: X(NAME, "name", is true or false, can be set). Add only at the end. */
#define RIFT_SENSES(X) \
	X(AMMO, "ammo", false, true) \
	X(RESERVE, "reserve", false, true) \
	X(HEAT, "heat", false, true) \
	X(RECOIL, "recoil", false, false) \
	X(SPREAD_FACTOR, "spread_factor", false, true) \
	X(HEALTH, "health", false, true) \
	X(TEAM, "team", false, true) \
	X(TIME, "time", false, false) \
	X(DT, "dt", false, false) \
	X(VALUE, "value", false, false) \
	X(ENEMY_DISTANCE, "enemy_distance", false, false) \
	X(SPEED, "speed", false, false) \
	X(IS_HELD, "is_held", true, false) \
	X(IS_FLYING, "is_flying", true, false) \
	X(IS_STUCK, "is_stuck", true, false) \
	X(HOLDER_HEALTH, "holder.health", false, true) \
	X(HOLDER_MAX_HEALTH, "holder.max_health", false, false) \
	X(OTHER_EXISTS, "other.exists", true, false) \
	X(OTHER_HEALTH, "other.health", false, true) \
	X(OTHER_IS_ENEMY, "other.is_enemy", true, false) \
	X(OTHER_IS_FRIEND, "other.is_friend", true, false) \
	X(OTHER_CARRIES, "other.carries", false, false) \
	X(OTHER_DISTANCE, "other.distance", false, false)

#define RIFT_AS_SENSE(name, text, is_truth, can_be_set) RIFT_SENSE_##name,
typedef enum RiftSense
{
	RIFT_SENSES(RIFT_AS_SENSE) RIFT_SENSE_COUNT
} RiftSense;
#undef RIFT_AS_SENSE

/* The events that the runtime raises by itself, in the order in which an item gets those of one tick. */
#define RIFT_NOTICES(X) \
	X(CONTACT, "contact") \
	X(DROPPED, "dropped") \
	X(HIT, "hit") \
	X(DAMAGED, "damaged") \
	X(STAGGERED, "staggered") \
	X(DESTROYED, "destroyed") \
	X(CAUGHT, "caught")

#define RIFT_AS_NOTICE(name, text) RIFT_NOTICE_##name,
typedef enum RiftNotice
{
	RIFT_NOTICES(RIFT_AS_NOTICE) RIFT_NOTICE_COUNT
} RiftNotice;
#undef RIFT_AS_NOTICE

#endif
