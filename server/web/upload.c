#include "server/web/upload.h"

#include "common/base/json_writer.h"
#include "common/formats/records.h"
#include "server/system/mailbox.h"

enum { WAITING_MAX = 64, WAITING_A_SENDER = 16, NICENESS = 10 };

struct Uploads {
    UploadDone *done;
    Mailbox *mailbox;
    GThreadPool *thread;
    GList *waiting;
};

struct Upload {
    void *context; /* NULL once it is cancelled; the loop's alone */
    Endpoint sender;
    char *query;
    GBytes *body; /* with a NUL after it, so that an empty one has an address too */
    HttpResponse response;
};

typedef struct {
    GString *out;
    int count;
} Listing;

/* A record's `variations` repeat their common moves, which a small file could blow up. */
static void put_tree(GString *out, const Rules *rules, const MoveTree *tree)
{
    json_write_value(out, "tree", "[");
    for (NodeId id = NODE_ROOT; id < (NodeId)tree->len; id++) {
        const TreeNode *node = move_tree_at(tree, id);

        json_write_value(out, NULL, "[");
        json_write_integer(out, NULL, node->parent);
        encode_cell(out, NULL, rules, node->move);
        if (node->comment)
            json_write_text(out, NULL, node->comment);
        json_close_array(out);
    }
    json_close_array(out);
}

static bool add_game(void *context, const FoundGame *game)
{
    Listing *listing = context;
    GString *out = listing->out;

    json_write_value(out, NULL, "{\"record\":");
    records_write(out, &game->record, NULL, FILE_JSON);
    if (game->tree)
        put_tree(out, &game->record.game.rules, game->tree);
    if (game->warning)
        json_write_text(out, "warning", game->warning);
    json_close_object(out);
    return ++listing->count < UPLOAD_GAMES_MAX;
}

static void read_games(const Upload *upload, HttpResponse *response)
{
    g_auto(GStrv) words = g_strsplit(upload->query, "&", 2);
    const Lang lang = (Lang)vocabulary_find(LANG_WORDS, words[0], LANG_ENGLISH);
    g_autoptr(GError) error = NULL;

    g_string_assign(response->body, "[");
    records_read_bytes(
        g_bytes_get_data(upload->body, NULL), g_bytes_get_size(upload->body) - 1,
        &(FileReading){add_game, &(Listing){response->body, 0}, lang,
                       .declared = words[0] && words[1] && *words[1] ? words[1] : NULL},
        &error);
    response->status = error ? 422 : 200;
    if (error) {
        g_string_assign(response->body, error->message);
        return;
    }
    json_close_array(response->body);
    response->content_type = "application/json";
}

static void work(gpointer data, gpointer uploads)
{
    Upload *upload = data;

    mailbox_lower_priority(NICENESS);
    read_games(upload, &upload->response);
    mailbox_post(((Uploads *)uploads)->mailbox, upload);
}

static void free_upload(gpointer data)
{
    Upload *upload = data;

    http_response_clear(&upload->response);
    g_bytes_unref(upload->body);
    g_free(upload->query);
    g_free(upload);
}

static void finish(gpointer data, gpointer argument)
{
    Uploads *uploads = argument;
    Upload *upload = data;

    uploads->waiting = g_list_remove(uploads->waiting, upload);
    if (upload->context)
        uploads->done(upload->context, &upload->response);
    free_upload(upload);
}

Uploads *uploads_new(struct event_base *base, UploadDone *done)
{
    Uploads *uploads = g_new(Uploads, 1);

    *uploads = (Uploads){done, mailbox_new(base, finish, uploads, NULL),
                         .thread = g_thread_pool_new(work, uploads, 1, FALSE, NULL)};
    return uploads;
}

void uploads_free(Uploads *uploads)
{
    g_thread_pool_free(uploads->thread, TRUE, TRUE);
    if (uploads->mailbox)
        mailbox_free(uploads->mailbox, NULL);
    g_list_free_full(uploads->waiting, free_upload);
    g_free(uploads);
}

Upload *upload_start(Uploads *uploads, const HttpRequest *request, const Endpoint *sender,
                     void *context)
{
    const Prefix network = endpoint_network(sender);
    int from_sender = 0;

    for (const GList *link = uploads->waiting; link; link = link->next)
        from_sender += prefix_covers(&network, &((const Upload *)link->data)->sender);
    if (!uploads->mailbox || from_sender >= WAITING_A_SENDER ||
        g_list_length(uploads->waiting) >= WAITING_MAX)
        return NULL;

    Upload *upload = g_new(Upload, 1);
    *upload =
        (Upload){context, *sender, g_strdup(request->query ? request->query : ""),
                 g_bytes_new(request->body->str, request->body->len + 1), http_response_new(500)};
    uploads->waiting = g_list_prepend(uploads->waiting, upload);
    g_thread_pool_push(uploads->thread, upload, NULL);
    return upload;
}

void upload_cancel(Upload *upload)
{
    upload->context = NULL;
}
