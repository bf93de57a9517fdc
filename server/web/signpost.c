#include "server/web/signpost.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/net/http_message.h"
#include "server/net/line.h"

enum { WAIT_MICROS = 15000, WAITING_MAX = 8 };

typedef struct {
    Network *network;
    Endpoint remote;
    struct event *event;
    GList link;
} Newcomer;

static int release(Newcomer *self)
{
    const int fd = event_get_fd(self->event);

    g_queue_unlink(&self->network->newcomers, &self->link);
    event_free(self->event);
    g_free(self);
    return fd;
}

/* False unless it is a browser, and there is a page for it. */
static bool redirect(const Network *network, int fd)
{
    char bytes[HTTP_HEAD_BYTES_MAX] = "";
    const ssize_t count = recv(fd, bytes, sizeof bytes - 1, MSG_PEEK);

    if (count < (ssize_t)strlen("GET /") || memcmp(bytes, "GET /", strlen("GET /")) != 0)
        return false;
    g_autofree char *url = network_page_url(network, fd);
    g_auto(HttpResponse) response = http_response_new(302);
    g_autoptr(GString) out = g_string_new(NULL);
    if (!url)
        return false;
    const char *path = bytes + strlen("GET /");
    const size_t length =
        g_str_has_prefix(path, "g/") ? 2 + strspn(path + 2, G_CSET_a_2_z G_CSET_DIGITS) : 0;
    g_string_printf(response.headers, "Location: %s/%.*s\r\n", url, (int)length, path);
    g_string_printf(response.body, "The page is at %s/\n", url);
    http_response_write(out, &response, METHOD_GET, true);
    /* Closing on unread input would reset it. */
    recv(fd, bytes, sizeof bytes, 0);
    send(fd, out->str, out->len, MSG_NOSIGNAL);
    return true;
}

static void on_event(evutil_socket_t fd, short what G_GNUC_UNUSED, void *argument)
{
    const Newcomer self = *(Newcomer *)argument;

    release(argument);
    if (redirect(self.network, fd)) {
        hub_count_refusal(self.network->hub, REFUSAL_HTTP);
        close(fd);
    } else {
        line_accept(self.network, fd, &self.remote, LINE_PLAIN);
    }
}

void signpost_accept(Network *network, int fd, const Endpoint *remote)
{
    if (!network->has_page || network->newcomers.length >= WAITING_MAX) {
        line_accept(network, fd, remote, LINE_PLAIN);
        return;
    }
    Newcomer *self = g_new(Newcomer, 1);
    *self = (Newcomer){network, *remote, event_new(network->base, fd, EV_READ, on_event, self),
                       .link.data = self};
    g_queue_push_tail_link(&network->newcomers, &self->link);
    event_add(self->event, &(struct timeval){.tv_usec = WAIT_MICROS});
}

void signpost_cut_off(Network *network)
{
    while (network->newcomers.head)
        close(release(network->newcomers.head->data));
}
