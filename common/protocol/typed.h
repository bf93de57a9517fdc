/* The grammar of typed commands. It only turns words into JSON fields; fields.h checks them. */
#ifndef INAROW_COMMON_PROTOCOL_TYPED_H
#define INAROW_COMMON_PROTOCOL_TYPED_H

#include "common/protocol/fields.h"

typedef struct {
    char *word;          /* the command, folded; "move" for a bare cell */
    char *rest;          /* what follows it, as typed */
    char *words;         /* the same, folded */
    const Rules *rules;  /* NULL outside a game */
    const Field *fields; /* those of the request that the command stands for */
} TypedLine;

/* The line must be valid UTF-8. */
void typed_split(TypedLine *typed, const char *line, size_t length);
void typed_clear(TypedLine *typed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedLine, typed_clear)

/* Fails with the word quoted. */
bool typed_refuse(Failure *failure, const char *word);

typedef bool TypedSyntax(const TypedLine *typed, cJSON *fields, Failure *failure);

TypedSyntax typed_nothing;
TypedSyntax typed_anything;
TypedSyntax typed_cell;
TypedSyntax typed_play;
TypedSyntax typed_analyze;
TypedSyntax typed_review;
TypedSyntax typed_puzzle;
TypedSyntax typed_list;
TypedSyntax typed_choice;
TypedSyntax typed_record;
TypedSyntax typed_history;
TypedSyntax typed_organize;
TypedSyntax typed_resume;
/* A password is taken as typed, and is never quoted in an error. */
TypedSyntax typed_login;
TypedSyntax typed_passwords;
/* The request's only field: a word in any case, or text as typed. */
TypedSyntax typed_code;
TypedSyntax typed_text;
/* A word for the first field, and the rest as typed for the second. */
TypedSyntax typed_report, typed_renaming;
/* A word for each of the request's fields, in their order. A name, if it is last, takes the rest.
 */
TypedSyntax typed_arguments;
/* The field that the command itself names, as in "name ada". */
TypedSyntax typed_setting;

#endif
