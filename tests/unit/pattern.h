/* Patterns for a line of JSON, in which ' stands for ". A pattern has parts, between spaces:
 *
 *   'ply':1,'turn':'o'  one object has these members, with equal values. It is the message itself
 *                       if that has the first of them, and else any object in it
 *   timeout             a key, or a whole word of a string
 *   !PART               the part does not hold */
#ifndef INAROW_TESTS_UNIT_PATTERN_H
#define INAROW_TESTS_UNIT_PATTERN_H

/* The first part that does not hold, as a new string; or NULL. */
char *pattern_mismatch(const char *pattern, const char *line);

#endif
