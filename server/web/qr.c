#include "server/web/qr.h"

#include <qrencode.h>
#include <string.h>

enum { TEXT_MAX = 300, MARGIN = 4 };

bool qr_write_svg(GString *out, const char *text)
{
    QRcode *code = strlen(text) <= TEXT_MAX ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;

    if (!code)
        return false;
    const int size = code->width + 2 * MARGIN;
    g_string_append_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' shape-rendering='crispEdges'>"
        "<rect width='100%%' height='100%%' fill='#fff'/><path d='",
        size, size);
    for (int i = 0; i < code->width * code->width; i++)
        if (code->data[i] & 1)
            g_string_append_printf(out, "M%d %dh1v1h-1z", i % code->width + MARGIN,
                                   i / code->width + MARGIN);
    g_string_append(out, "'/></svg>");
    QRcode_free(code);
    return true;
}
