/* How well the computer plays: five levels by name, and a ladder of twelve by number. */
#ifndef INAROW_COMMON_RULES_LEVEL_H
#define INAROW_COMMON_RULES_LEVEL_H

/* LEVEL_NONE is a person. */
typedef enum {
    LEVEL_RANDOM,
    LEVEL_EASY,
    LEVEL_MEDIUM,
    LEVEL_STRONG,
    LEVEL_HARD,
    LEVEL_1,
    LEVEL_12 = LEVEL_1 + 11,
    LEVEL_NONE
} Level;

enum { LADDER_STEPS = LEVEL_12 - LEVEL_1 + 1 };

/* From 1 to LADDER_STEPS, or 0 for a level that has a name. */
static inline int level_number(Level level)
{
    return level >= LEVEL_1 && level <= LEVEL_12 ? (int)level - LEVEL_1 + 1 : 0;
}

static inline Level level_of_number(int number)
{
    return (Level)(LEVEL_1 + number - 1);
}

/* The step of the ladder that is about as strong; 0 for one below it. */
static inline int level_step(Level level)
{
    static const int of_names[] = {
        [LEVEL_EASY] = 2, [LEVEL_MEDIUM] = 6, [LEVEL_STRONG] = 10, [LEVEL_HARD] = LADDER_STEPS};

    return level < LEVEL_1 ? of_names[level] : level_number(level);
}

#endif
