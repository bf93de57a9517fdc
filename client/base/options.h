/* The client's command line, checked. */
#ifndef INAROW_CLIENT_BASE_OPTIONS_H
#define INAROW_CLIENT_BASE_OPTIONS_H

#include "common/protocol/message.h"

enum { SERVERS_MAX = 16 };

typedef enum {
    TASK_MENU,
    TASK_PLAY,
    TASK_PUZZLE,
    TASK_JOIN,
    TASK_ENTER,
    TASK_ACCEPT,
    TASK_WATCH,
    TASK_REPLAY,
    TASK_EXPORT,
    TASK_ORGANIZE, /* these are errands, whose subject is not folded */
    TASK_CONTEST,
    TASK_STANDINGS,
    TASK_ASK,
    TASK_REGISTER,
    TASK_LOGIN,
    TASK_RESUME
} Task;

enum { MARK_SIZE = 8 };

/* What --contest takes besides its words. */
typedef struct {
    char **paths;
    char *out;
    int jobs;
    int seed;
    bool has_sprt;
    double sprt[2];
    bool no_sandbox;
} ContestOptions;

typedef struct {
    Task task;
    char *subject;  /* the words of the play, or the game's id */
    char *file;     /* to replay, to export, or to play on from; or NULL */
    int file_moves; /* so many of its moves are played on from; -1 for all */
    FileFormat as;
    char *key; /* from the environment, or NULL */
    bool has_format;
    bool as_csv;
    bool print_key;
    bool has_notation;
    Notation notation;
    /* The first of the servers, under which seats and keys are kept. */
    InviteAddress invite_address;
    bool follows_link; /* the task is --join only because the address is a game's link */
    char *page;        /* the server's URL, where it is reached by that; otherwise NULL */
    Address servers[SERVERS_MAX];
    int server_count;
    char *ca;
    char *name;
    char marks[2][MARK_SIZE];
    bool plain;
    bool local;
    char *answer; /* to --help or --version, which is all there is to do then */

    char *engine; /* NULL unless an engine or a bot plays */
    int games;
    int opening;
    char *encoding; /* of game files, or NULL */
    char *openings;
    Millis start_time;
    Millis move_time; /* 0 if none was given */
    bool is_bot;
    bool quiet;
    ContestOptions contest;
} Options;

bool options_parse(Options *options, int argc, char **argv, GError **error);
/* What names this server on a command line, as a new string. */
char *options_name_server(const Options *options);

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static inline bool options_ask_for_errand(const Options *options)
{
    return options->task >= TASK_ORGANIZE && options->task < TASK_RESUME;
}

#endif
