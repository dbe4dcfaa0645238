/* What the stages of compiling one behaviour share. */
#ifndef RIFT_BEHAVIOUR_COMPILER_H
#define RIFT_BEHAVIOUR_COMPILER_H

#include "base/suggest.h"
#include "behaviour/behaviour.h"
#include "format/machine.h"
#include "resolve/near.h"

#define MAX_STATES 1000

/* Something that the tables take for granted of their item. */
typedef enum NeedKind
{
	NEED_SOUND,
	NEED_ANIMATION,
	NEED_POINT,
	NEED_SLOT,
	NEED_STAT,
	NEED_COMPONENT,
	NEED_CUE
} NeedKind;

typedef struct Need
{
	NeedKind kind;
	RiftStr name;
} Need;

typedef enum Type
{
	/* After an error, so that one mistake gives one message. */
	TYPE_UNKNOWN,
	TYPE_NUMBER,
	TYPE_TRUTH
} Type;

typedef struct Variable
{
	RiftStr name;
	const RiftMerged *node;
	Type type;
} Variable;

typedef struct Compiler
{
	RiftArena *arena;
	RiftTask *task;
	const RiftBehaviourOptions *options;
	const RiftMerged *item;
	const RiftMerged *behaviour;
	/* NULL unless it is a mission, which then is both the item and the behaviour. */
	struct Plot *plot;
	bool has_errors, has_warnings;

	RIFT_ARRAY(double) constants;
	RIFT_ARRAY(uint16_t) stats;
	RIFT_ARRAY(RiftMachineVariable) variable_rows;
	RIFT_ARRAY(RiftMachineState) states;
	RIFT_ARRAY(RiftMachineTransition) transitions;
	RIFT_ARRAY(RiftMachineOp) ops;
	RiftStrList names;
	RiftTable name_indices, constant_indices, stat_indices, state_indices;

	RIFT_ARRAY(Variable) variables;
	/* Where each row of `states` and `transitions` was written. */
	RIFT_ARRAY(const RiftMerged *) state_nodes;
	/* Made for the first state that is misspelt. */
	RiftNearNames near_states;
	RIFT_ARRAY(const RiftMerged *) transition_nodes;
	RIFT_ARRAY(Need) needs;
} Compiler;

/* Some bytes of a field's value. With no text it is the field's key. */
typedef struct Phrase
{
	const RiftMerged *node;
	RiftStr text;
} Phrase;

static inline Phrase whole_value(const RiftMerged *node)
{
	return (Phrase){node, rift_str_trim(node->value)};
}

/* For messages. */
static inline const char *noun_of(const Compiler *compiler)
{
	return compiler->plot ? "mission" : "item";
}

/* compiler.c */
RiftPlace rift_phrase_place(Phrase phrase);
RiftDiagnostic *rift_compiler_report(Compiler *compiler, RiftDiagCode code, Phrase phrase, const char *format, ...)
    RIFT_PRINTF(4, 5);
/* "There is no `what` of this name". The advice, which may be NULL, is for when no other name is `meant`. */
void rift_report_no_such(Compiler *compiler, const char *what, Phrase name, RiftStr meant, const char *advice);
/* The block's `name`, or its key if it has none. */
Phrase rift_name_phrase(const RiftMerged *block);
Phrase rift_state_name(const Compiler *compiler, size_t state);
/* Empty if no state's name is close. */
RiftStr rift_nearest_state(Compiler *compiler, RiftStr wrong);

/* tables.c */
uint16_t rift_name_index(Compiler *compiler, RiftStr name);
uint16_t rift_constant_operand(Compiler *compiler, double number);
uint16_t rift_stat_operand(Compiler *compiler, RiftStr name);
void rift_emit_op(Compiler *compiler, RiftOpCode code, unsigned subject, unsigned a, unsigned b);
/* The ops emitted since there were `first`. */
RiftMachineCode rift_code_since(const Compiler *compiler, size_t first, uint16_t result);
/* Both report what is over its limit. */
bool rift_is_within(Compiler *compiler, const RiftMerged *block, size_t count, size_t limit, const char *what);
bool rift_fits_tables(Compiler *compiler);
RiftStr rift_write_tables(const Compiler *compiler, RiftArena *arena);

/* needs.c */
bool rift_item_meets(const RiftMerged *item, Need need);
/* Offers the names of that kind which the item has. */
void rift_offer_needs(const RiftMerged *item, NeedKind kind, RiftSuggestion *suggestion);
/* Notes the need if the item meets it. */
bool rift_try_need(Compiler *compiler, NeedKind kind, RiftStr name);
/* The same, and reports one that it does not meet. */
void rift_require(Compiler *compiler, NeedKind kind, RiftStr name, Phrase phrase);
bool rift_is_number_field(const RiftField *field);
/* The field that a name such as `Projectile.damage` stands for, if it is a number. NULL after reporting. */
const RiftField *rift_require_field(Compiler *compiler, Phrase path);
void rift_require_event(Compiler *compiler, Phrase event);

/* expression.c and action.c */
RiftMachineCode rift_compile_expression(Compiler *compiler, const RiftMerged *node, Type *type);
/* Every value of the field, in order. */
void rift_compile_actions(Compiler *compiler, const RiftMerged *block, const char *field);
/* Adds a tick's share of the variable's `per_second` to it. */
void rift_compile_drift(Compiler *compiler, size_t variable);

/* machine.c */
void rift_compile_variables(Compiler *compiler);
/* Both take NULL. A wait of 0 is none. */
uint16_t rift_compile_event(Compiler *compiler, const RiftMerged *node);
RiftMachineCode rift_compile_wait(Compiler *compiler, const RiftMerged *node);
/* The tables, in `arena`. Empty after an error. */
RiftStr rift_compile_machine(Compiler *compiler, RiftArena *arena);

/* flow.c */
#define EACH_TRANSITION(at, state) \
	for (size_t(at) = (state)->first_transition; (at) < (size_t)(state)->first_transition + (state)->transition_count; \
	     (at)++)

bool rift_has_op(const Compiler *compiler, RiftMachineCode code, RiftOpCode wanted);
void rift_check_flow(Compiler *compiler);

/* loops.c */
void rift_check_loops(Compiler *compiler);

/* parts.c */
void rift_check_parts(Compiler *compiler);

#endif
