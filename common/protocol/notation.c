#include "common/protocol/notation.h"

#include <glib.h>
#include <string.h>

const char *notation_read(const char *text, int rows, Spot *spot)
{
    if (!g_ascii_islower(*text))
        return NULL;
    const char *digits = text + 1 + strspn(text + 1, " ,");
    const size_t length = strspn(digits, G_CSET_DIGITS);

    if (length < 1 || length > 2)
        return NULL;
    const int number = length == 1 ? *digits - '0' : (digits[0] - '0') * 10 + digits[1] - '0';
    *spot = (Spot){rows + 1 - number, *text - 'a' + 1};
    return digits + length;
}

CellName notation_write(Spot spot, int rows)
{
    CellName name;

    g_snprintf(name.text, sizeof name.text, "%c%d", 'a' + spot.col - 1, rows + 1 - spot.row);
    return name;
}
