#include "server/web/upload.h"

#include "common/base/json_writer.h"
#include "common/formats/records.h"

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

void upload_read(const HttpRequest *request, HttpResponse *response)
{
    const Lang lang = (Lang)vocabulary_find(LANG_WORDS, request->query, LANG_ENGLISH);
    g_autoptr(GError) error = NULL;

    g_string_assign(response->body, "[");
    records_read_bytes(request->body->str, request->body->len,
                       &(FileReading){add_game, &(Listing){response->body, 0}, .lang = lang},
                       &error);
    response->status = error ? 422 : 200;
    if (error) {
        g_string_assign(response->body, error->message);
        return;
    }
    json_close_array(response->body);
    response->content_type = "application/json";
}
