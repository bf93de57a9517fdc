/* How a search spends its depth. */
#ifndef INAROW_COMMON_COMPUTER_TUNING_H
#define INAROW_COMMON_COMPUTER_TUNING_H

/* Depths count in sixteenths of a move, so that a likely move can cost less than an unlikely one.
 */
enum { MOVE = 16 };

/* Leads are scores, and gaps are differences between the scores of two moves. A "step" is added for
 * each move of depth. Numbers of moves and shares are in sixteenths. */
typedef struct {
    /* With this lead over beta, a position needs no search. Against an open three,
     * futile_defending replaces futile_base. */
    int futile_base;
    int futile_step;
    int futile_defending;
    /* This far below alpha, only a win by fours can help. */
    int hopeless_base;
    int hopeless_step;

    /* The depth that a move uses up, where that is not MOVE. */
    int defence_cost; /* the block of an open three */
    int four_cost;
    int delay_cost; /* a four in answer to an open three */
    int three_cost;
    int certain_refund; /* where no other move is likely */

    /* The further depth that a later move goes without at first. */
    int late_cut;     /* for its place in the list and the node's depth */
    int unlikely_cut; /* for its surprise */
    int behind_cut;   /* for each logit that the position stands below alpha */
    int base_cut;
    int wide_window_cut; /* where the exact score is wanted */
    int threat_share;    /* of all that, for a three or a four */

    /* Only so many moves are tried, and none that scores further below the likeliest. */
    int width;
    int width_step;
    int gap;
    int gap_step;
    int gap_behind; /* less for each logit that the position stands below alpha */
    int gap_four;   /* more for a four */
    int gap_three;

    /* What the Lessons add to a move's score. */
    int history_share;
    int killer_bonus;
    int answer_bonus;

    int window;        /* around the last round's score */
    int fours_margin;  /* further behind than this, no win by fours is looked for */
    int defence_floor; /* an open three is still answered this far below depth 0 */
    int unknown_cut;   /* for a position that no earlier round has searched */
    /* Once so many moves have lost, the position counts as a likely loss. */
    int doubt;
    int doubt_step;
} Tuning;

extern const Tuning TUNING_BY_NETWORK;
extern const Tuning TUNING_BY_PATTERNS;

#endif
