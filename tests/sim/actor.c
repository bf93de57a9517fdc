#include "tests/sim/actor.h"

#include <string.h>

#include "common/protocol/message.h"

typedef struct {
    int64_t id; /* 0 for nonsense, whose error has none */
    bool leaves;
    bool organizes;
    bool intrudes; /* it can take over or end another's invitation */
} Awaited;

#define PICK(sim, choices) ((choices)[rng_below(&(sim)->rng, G_N_ELEMENTS(choices))])

static void send_bytes(Sim *sim, const Actor *actor, const char *line)
{
    const size_t cut = (size_t)rng_below(&sim->rng, (int)strlen(line));

    rig_send(actor->client, line, cut);
    rig_send(actor->client, line + cut, strlen(line) - cut);
}

G_GNUC_PRINTF(4, 5)
static void request(Sim *sim, Actor *actor, const char *type, const char *format, ...)
{
    const Awaited awaited = {
        ++actor->last_id,
        g_strv_contains((const char *const[]){"leave", "resign", "logout", "unregister", NULL},
                        type),
        strcmp(type, "organize") == 0, strcmp(type, "resume") == 0 || strcmp(type, "decline") == 0};
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *fields = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line =
        g_strdup_printf("{'type':'%s','id':%" G_GINT64_FORMAT "%s}\n", type, awaited.id, fields);
    g_queue_push_tail(&actor->awaited, g_memdup2(&awaited, sizeof awaited));
    send_bytes(sim, actor, g_strdelimit(line, "'", '"'));
}

static void send_nonsense(Sim *sim, Actor *actor)
{
    static const char *const lines[] = {"{\n", "[]\r\n", "{\"type\":\"dance\"}\n",
                                        "{\"type\":\"move\",\"row\":0.5}\n",
                                        "{\"type\":\"\xff\"}\n"};
    g_autofree char *long_line = g_strdup_printf("{%5000s\n", "x");

    g_queue_push_tail(&actor->awaited, g_new0(Awaited, 1));
    send_bytes(sim, actor, rng_below(&sim->rng, 10) == 0 ? long_line : PICK(sim, lines));
}

static void ask_to_play(Sim *sim, Actor *actor)
{
    static const char *const extras[] = {
        "",
        "",
        "",
        ",'rows':4,'cols':4",
        ",'variant':'misere'",
        ",'rows':5,'cols':5,'k':4,'opening':'swap2'",
        ",'rows':6,'cols':6,'variant':'renju'",
        ",'rows':11,'cols':11,'variant':'renju','opening':'soosyrv8'",
        ",'rows':11,'cols':11,'variant':'renju','opening':'taraguchi10'",
        ",'setup':[[2,2],[1,1],[3,1]]",
        ",'room':'a'",
        ",'clock':{'base_ms':3000,'increment_ms':100}"};
    const char *opponent = OPPONENT_WORDS[rng_below(&sim->rng, OPPONENT_COMPUTER + 1)];
    const char *level = LEVEL_WORDS[rng_below(&sim->rng, LEVEL_NONE)];
    const char *seat = SEAT_WORDS[rng_below(&sim->rng, SIDE_NONE + 1)];

    const char *extra = PICK(sim, extras);

    /* Now and then it repeats the last, as after a reply that was lost. */
    if (!*actor->last_play || rng_below(&sim->rng, 4) > 0)
        g_snprintf(actor->last_play, sizeof actor->last_play,
                   ",'opponent':'%s','level':'%s','seat':'%s'%s,'nonce':'%022" G_GUINT64_FORMAT "'",
                   opponent, level, seat, extra, rng_next(&sim->rng));
    if (sim->lasts_weeks && rng_below(&sim->rng, 2) == 0)
        request(sim, actor, "play", ",'opponent':'%s','turn_ms':%d%s",
                rng_below(&sim->rng, 3) ? "friend" : "human", DAY_MS, extra);
    else
        request(sim, actor, "play", "%s", actor->last_play);
}

static void ask_about_accounts(Sim *sim, Actor *actor, int dice)
{
    static const char *const bare[] = {"profile", "top", "who", "mine", "logout"};
    static const char *const with_password[] = {"register", "register", "login",
                                                "login",    "login",    "password"};

    if (dice < 30)
        request(sim, actor, dice == 0 ? "unregister" : PICK(sim, with_password),
                ",'name':'user%d','password':'password','new':'password'",
                rng_below(&sim->rng, ACTORS));
    else if (dice < 40)
        request(sim, actor, PICK(sim, bare), " ");
    else if (dice < 45)
        request(sim, actor, dice % 2 ? "resume" : "decline", ",'game':'%s'",
                PICK(sim, sim->actors).game);
    else if (dice < 55)
        request(sim, actor, "play", ",'opponent':'friend','rated':true,'to':'user%d'",
                dice % ACTORS);
    else
        request(sim, actor, "play", ",'rated':true%s",
                sim->lasts_weeks && dice % 2 ? ",'turn_ms':86400000" : "");
}

static void ask_about_tournaments(Sim *sim, Actor *actor, int dice)
{
    static const char *const terms[] = {"'round_robin'",
                                        "'round_robin','games':1,'rated':true",
                                        "'swiss','rounds':3",
                                        "'swiss','rows':4,'cols':4,'opening':'swap2'",
                                        "'arena','minutes':0.5,'clock':{'base_ms':3000}",
                                        "'round_robin','start_ms':3000,'setups':[[[2,2]]]"};
    static const char *const acts[] = {"begin",     "begin",  "begin", "begin",
                                       "standings", "follow", "remove"};

    if (dice < 4) {
        request(sim, actor, "organize", ",'break_ms':%d,'system':%s", dice * 100, PICK(sim, terms));
    } else if (dice < 15) {
        request(sim, actor, dice == 4 ? "withdraw" : PICK(sim, acts),
                ",'tournament':'%s','token':'%s','name':'n%d'", sim->tournament, sim->organiser,
                dice);
    } else if (dice == 15 && rng_below(&sim->rng, 4) == 0) {
        request(sim, actor, "cancel", ",'tournament':'%s','token':'%s'", sim->tournament,
                sim->organiser);
    } else {
        request(sim, actor, "hello", ",'name':'n%d'", dice % 20);
        request(sim, actor, "enter", ",'tournament':'%s'", sim->tournament);
    }
}

static void send_request(Sim *sim, Actor *actor)
{
    static const char *const bare[] = {"state",    "resign",   "leave",   "ping", "help",
                                       "record",   "list",     "draw",    "draw", "rematch",
                                       "rematch",  "rematch",  "decline", "hint", "quit",
                                       "takeback", "takeback", "history"};
    static const char *const visits[] = {"join", "join", "watch", "record", "peek"};
    const Actor *other = &PICK(sim, sim->actors);
    const int dice = rng_below(&sim->rng, 100);
    const int row = 1 + rng_below(&sim->rng, actor->size);
    const int col = 1 + rng_below(&sim->rng, actor->size);

    if (actor->allowed.row > 0 && dice < 30)
        request(sim, actor, "move", ",'row':%d,'col':%d", actor->allowed.row, actor->allowed.col);
    else if (dice < 5 || (actor->allowed.row < 0 && dice < 45))
        request(sim, actor, dice % 3 ? "choose" : "declare", ",'take':'%s','count':%d",
                TAKE_WORDS[dice % TAKES], row);
    else if (dice < 45)
        request(sim, actor, "move", ",'row':%d,'col':%d", row, col);
    else if (dice < 55)
        request(sim, actor, "move", ",'row':%d,'col':%d,'ply':%d", row, col, actor->ply - dice % 3);
    else if (dice < 65)
        ask_to_play(sim, actor);
    else if (dice < 83)
        request(sim, actor, PICK(sim, bare), " ");
    else if (dice < 91)
        request(sim, actor, PICK(sim, visits), ",'game':'%s','%s':'%022d'", other->game,
                dice % 2 ? "nonce" : "other", row);
    else if (dice < 94)
        request(sim, actor, "resume", ",'token':'%s'", other->token);
    else if (dice < 97)
        request(sim, actor, dice == 94 ? "hello" : "say", ",'name':'n%d','text':'hi'", row);
    else
        send_nonsense(sim, actor);
}

static void come_back(Sim *sim, Actor *actor)
{
    actor->client = rig_connect(sim->rig, (uint8_t)rng_below(&sim->rng, 3));
    actor->size = MAX(actor->size, BOARD_SIZE_MIN);
    if (actor->client->peer && *actor->key)
        request(sim, actor, "login", ",'key':'%s'", actor->key);
    if (actor->client->peer && rng_below(&sim->rng, 4) > 0)
        request(sim, actor, "resume", ",'token':'%s'", actor->token);
}

void actor_act(Sim *sim, Actor *actor)
{
    const int dice = rng_below(&sim->rng, 100);

    if (!actor->client)
        come_back(sim, actor);
    if (!actor->client->peer || actor->going)
        return;
    actor->going = dice < 2;
    if (dice == 0)
        edge_hang_up(actor->client->edge, actor->client->peer);
    else if (dice == 1)
        rig_end_input(actor->client);
    else if (dice == 2 || (actor->stalled && dice < 30))
        edge_set_congested(actor->client->edge, actor->client->peer,
                           actor->stalled = !actor->stalled);
    else if (framer_pending(&actor->client->reader.framer) >= REQUEST_BYTES_MAX)
        return;
    else if (sim->has_club && dice >= 75)
        (dice >= 93 ? ask_about_tournaments : ask_about_accounts)(sim, actor,
                                                                  rng_below(&sim->rng, 100));
    else
        send_request(sim, actor);
}

static void check_reply(Sim *sim, Actor *actor, const Decoded *decoded, const char *line)
{
    const MessageType type = decoded->message.type;
    const bool unasked = type == MESSAGE_STATE || type == MESSAGE_CHAT || type == MESSAGE_WELCOME ||
                         type == MESSAGE_NOTICE || (type == MESSAGE_WAITING && sim->rig->nodes) ||
                         type == MESSAGE_TOURNAMENT || type == MESSAGE_CHALLENGE ||
                         type == MESSAGE_CHALLENGE_OVER || type == MESSAGE_YOUR_TURN ||
                         type == MESSAGE_BYE;

    if (decoded->id == 0 && unasked)
        return;
    g_autofree Awaited *awaited = g_queue_pop_head(&actor->awaited);
    if (!awaited || awaited->id != decoded->id)
        sim_fail("a reply out of turn: %s", line);
    if (awaited->organizes && type == MESSAGE_TOURNAMENT) {
        g_strlcpy(sim->tournament, decoded->message.tournament.id, sizeof sim->tournament);
        g_strlcpy(sim->organiser, decoded->message.tournament.token, sizeof sim->organiser);
    }
    if (awaited->leaves && type == MESSAGE_OK) {
        actor->seat = SIDE_NONE;
        actor->invites = false;
    }
}

static void take_in(Sim *sim, Actor *actor, const Decoded *decoded)
{
    const Message *message = &decoded->message;

    if (*decoded->token)
        g_strlcpy(actor->token, decoded->token, sizeof actor->token);
    if (message->type == MESSAGE_ACCOUNT) {
        g_strlcpy(actor->key, message->account.key, sizeof actor->key);
        actor->seat = SIDE_NONE;
    }
    if (message->type == MESSAGE_NOTICE && message->notice == NOTICE_PAUSED && sim->rig->nodes) {
        actor->seat = SIDE_NONE;
        actor->invites = false;
    }
    actor->follows |= message->type == MESSAGE_TOURNAMENT;
    if (message->type == MESSAGE_CHALLENGE_OVER)
        actor->invites = false;
    if (message->type == MESSAGE_RECORD)
        history_note_record(sim->history, &message->record);
    if (message->type == MESSAGE_WAITING) {
        g_strlcpy(actor->game, message->waiting.game, sizeof actor->game);
        actor->seat = SIDE_NONE;
        actor->invites = message->waiting.invitation;
    }
    if (message->type != MESSAGE_STATE)
        return;
    history_note_state(sim->history, &message->state);
    g_strlcpy(actor->game, message->state.game.id, sizeof actor->game);
    actor->seat = decoded->you;
    actor->invites = false;
    actor->ply = message->state.game.ply;
    actor->size = message->state.game.rules.rows;
    actor->allowed = (Spot){.row = step_takes_cell(message->state.due.kind) ? 0 : -1};
    for (Cell cell = 0; message->state.due.kind != STEP_FREE &&
                        cell < rules_cell_count(&message->state.game.rules);
         cell++)
        if (state_allows(&message->state, cell))
            actor->allowed = rules_spot(&message->state.game.rules, cell);
}

bool actor_may_intrude(const Actor *actor)
{
    for (const GList *link = actor->awaited.head; link; link = link->next)
        if (((const Awaited *)link->data)->intrudes)
            return true;
    return false;
}

void actor_cut_off(Actor *actor)
{
    g_clear_pointer(&actor->client, rig_forget);
    g_queue_clear_full(&actor->awaited, g_free);
    actor->seat = SIDE_NONE;
    actor->stalled = actor->going = actor->invites = actor->follows = false;
}

void actor_read(Sim *sim, Actor *actor)
{
    bool dismissed = false;

    for (char *next; actor->client && (next = rig_take_line(actor->client));) {
        g_autofree char *line = next;
        g_auto(Decoded) decoded = {0};

        if (dismissed || !decode_line(&decoded, line, strlen(line)))
            sim_fail("a message that should not be: %s", line);
        check_reply(sim, actor, &decoded, line);
        take_in(sim, actor, &decoded);
        dismissed = decoded.message.type == MESSAGE_BYE;
    }
    if (!actor->client || actor->client->peer)
        return;
    if (!dismissed && !actor->going)
        sim_fail("a connection was closed without a word");
    actor_cut_off(actor);
}
