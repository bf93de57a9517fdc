/* A link to a server's page, or to something on it, as someone was sent it. */
#ifndef INAROW_CLIENT_BASE_PAGE_LINK_H
#define INAROW_CLIENT_BASE_PAGE_LINK_H

#include <glib.h>

#include "common/base/address.h"

typedef enum {
    LINK_TO_PAGE,
    LINK_TO_JOIN,
    LINK_TO_WATCH,
    LINK_TO_SEAT,
    LINK_TO_TOURNAMENT,
    LINK_TO_PUZZLE
} LinkTarget;

typedef struct {
    char *page; /* without a last slash */
    Address address;
    bool tls;
    LinkTarget target;
    char *subject; /* the id, the seat's token or the puzzle; NULL for the page itself */
} PageLink;

/* False unless it is an http or https URL. */
bool page_link_read(PageLink *link, const char *text);
void page_link_clear(PageLink *link);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PageLink, page_link_clear)

#endif
