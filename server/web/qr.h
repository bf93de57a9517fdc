/* A link as a QR code. */
#ifndef INAROW_SERVER_WEB_QR_H
#define INAROW_SERVER_WEB_QR_H

#include <glib.h>
#include <stdbool.h>

/* False for a text of over 300 bytes. */
bool qr_write_svg(GString *out, const char *text);

#endif
