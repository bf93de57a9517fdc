#include "common/render/people.h"

#include "common/render/phrase.h"

static Label name_of(const TextWriter *writer, const Person *person)
{
    Label plain;

    g_strlcpy(plain.text, person->name, sizeof plain.text);
    return person->bot ? phrase_person(writer, person->name, IDENTITY_BOT) : plain;
}

void narrate_login(const TextWriter *writer, const Login *login)
{
    write_line(writer, "You are logged in as %s.", name_of(writer, &login->person).text);
    write_line(writer, "Next time you can log in with this key; keep it secret: login %s",
               login->key);
    for (int i = 0; i < login->game_count; i++)
        write_line(writer, "You have a game going on: resume %s", login->games[i].id);
}

void narrate_profile(const TextWriter *writer, const Profile *profile)
{
    static const char *const headings[] = {
        N_("Rules"), N_("Rating"), N_("Deviation"), N_("Won"), N_("Drawn"), N_("Lost"), NULL};

    write_line(writer, profile->online ? N_("%s is online.") : N_("%s is not online."),
               name_of(writer, &profile->person).text);
    if (profile->count == 0) {
        write_line(writer, "No rated games yet.");
        return;
    }
    const TextTable table = write_table_begin(writer, headings);
    for (const RatingRow *row = profile->ratings; row < profile->ratings + profile->count; row++) {
        write_cell(&table, "%s", phrase_setup(&row->rules, &(TimeControl){0}).text);
        write_cell(&table, "%s", phrase_rating(row->rating, row->provisional).text);
        write_cell(&table, "%d", row->deviation);
        write_cell(&table, "%d", row->wins);
        write_cell(&table, "%d", row->draws);
        write_cell(&table, "%d", row->losses);
    }
    write_table_end(writer, &table);
}

void narrate_top(const TextWriter *writer, const Top *top)
{
    static const char *const headings[] = {"", N_("Name"), N_("Rating"), N_("Games"), NULL};

    write_line(writer, "The best at %s:", phrase_setup(&top->rules, &(TimeControl){0}).text);
    if (top->count == 0) {
        write_line(writer, "No rated games yet.");
        return;
    }
    const TextTable table = write_table_begin(writer, headings);
    for (int i = 0; i < top->count; i++) {
        write_cell(&table, "%2d", i + 1);
        write_cell(&table, "%s", name_of(writer, &top->rows[i].person).text);
        write_cell(&table, "%s", phrase_rating(top->rows[i].rating, top->rows[i].provisional).text);
        write_cell(&table, "%d", top->rows[i].games);
    }
    write_table_end(writer, &table);
}

void narrate_who(const TextWriter *writer, const Who *who)
{
    static const char *const headings[] = {N_("Name"), N_("Game"), NULL};

    write_line(writer, "Guests online: %d.", who->guests);
    if (who->count == 0)
        return;
    const TextTable table = write_table_begin(writer, headings);
    for (int i = 0; i < who->count; i++) {
        write_cell(&table, "%s", name_of(writer, &who->rows[i].person).text);
        write_cell(&table, "%s", *who->rows[i].game.id ? who->rows[i].game.id : "-");
    }
    write_table_end(writer, &table);
}

void narrate_challenge(const TextWriter *writer, const Challenge *challenge)
{
    write_line(writer, "%s challenges you: %s.", name_of(writer, &challenge->from).text,
               phrase_terms(&challenge->rules, &challenge->control, challenge->rated).text);
}

void narrate_challenge_over(const TextWriter *writer, const ChallengeOver *over)
{
    static const char *const sentences[] = {N_("The challenge %s is accepted."),
                                            N_("The challenge %s is declined."),
                                            N_("The challenge %s is withdrawn.")};

    write_line(writer, sentences[over->reason], over->game.id);
}
