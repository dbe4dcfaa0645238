/* Reading the text of one guard, time or action. */
#ifndef RIFT_BEHAVIOUR_PARSER_H
#define RIFT_BEHAVIOUR_PARSER_H

#include "behaviour/compiler.h"

typedef enum TokenKind
{
	TOKEN_END,
	TOKEN_NUMBER,
	TOKEN_WORD,
	TOKEN_SIGN
} TokenKind;

typedef struct Parser
{
	Compiler *compiler;
	const RiftMerged *node;
	/* The token at hand, and where the one before it ended. */
	TokenKind kind;
	RiftStr token;
	double number;
	const char *previous_end;
	/* The temporaries in use, and how deeply operators and calls nest here. */
	unsigned temporary_count, depth, call_depth;
	/* Only the first fault in a text is reported. After it there is nothing but the end. */
	bool has_failed;
} Parser;

/* Where a number will be when the ops so far have run, and the text that it came from. */
typedef struct Value
{
	uint16_t operand;
	Type type;
	RiftStr text;
} Value;

typedef struct Builtin
{
	const char *name;
	bool is_truth, can_be_set;
} Builtin;

/* lexer.c */
Parser rift_parser_start(Compiler *compiler, const RiftMerged *node);
void rift_parser_advance(Parser *parser);
/* Moves past the token if it is this word or sign. */
bool rift_parser_accept(Parser *parser, const char *text);
/* A name that may also hold signs, as an id does: all up to a space, a comma, a `)` or a `;`. */
RiftStr rift_parser_take_name(Parser *parser, const char *what);
void rift_parser_fail(Parser *parser, RiftStr text, const char *format, ...) RIFT_PRINTF(3, 4);
/* After a fault that has been reported otherwise. */
void rift_parser_give_up(Parser *parser);
void rift_parser_expected(Parser *parser, const char *what);

static inline Phrase phrase_in(const Parser *parser, RiftStr text)
{
	return (Phrase){parser->node, text};
}

/* expression.c */
/* With TYPE_UNKNOWN, either type will do. */
Value rift_parse_value(Parser *parser, Type wanted);
/* Emits an op whose result goes to the first temporary from `base` on, and frees those above it. */
Value rift_emit_value(Parser *parser, unsigned base, RiftOpCode code, unsigned a, unsigned b);
void rift_expect_end(Parser *parser);

/* action.c: the id in full. It reports an item that is not there. */
RiftStr rift_parse_full_id(Parser *parser, RiftStr written);

/* values.c */
/* NULL if there is none. */
const Builtin *rift_builtin_find(const Compiler *compiler, RiftStr name, RiftSense *sense);
size_t rift_variable_find(const Compiler *compiler, RiftStr name);
/* A variable, a built-in value or a stat. */
Value rift_read_name(Parser *parser, RiftStr name);

#endif
