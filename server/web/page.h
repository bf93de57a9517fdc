/* The page and its files as responses. */
#ifndef INAROW_SERVER_WEB_PAGE_H
#define INAROW_SERVER_WEB_PAGE_H

#include "server/net/http_message.h"

const char *page_version(void);
/* `base` leads from the request's path to the page's root, so that any sub-path works. */
void page_send_html(const HttpRequest *request, const char *base, HttpResponse *response);
/* The path is VERSION/NAME. */
void page_send_asset(const HttpRequest *request, const char *path, HttpResponse *response);

#endif
