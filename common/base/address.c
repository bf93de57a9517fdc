#include "common/base/address.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

static bool set_host(Address *address, const char *host, size_t length)
{
    /* Digits alone are a port that has lost its host. */
    if (strspn(host, G_CSET_DIGITS) >= length || length >= sizeof address->host || *host == '-')
        return false;
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_isalnum(host[i]) && !strchr(".-_:%", host[i]))
            return false;
    memcpy(address->host, host, length);
    address->host[length] = '\0';
    return true;
}

/* `rest` is empty or ":PORT". */
static bool set_port(Address *address, const char *rest)
{
    guint64 port = ADDRESS_DEFAULT_PORT;

    if (*rest &&
        (*rest != ':' || !g_ascii_string_to_unsigned(rest + 1, 10, 0, UINT16_MAX, &port, NULL)))
        return false;
    address->port = (uint16_t)port;
    return true;
}

bool address_parse(const char *text, Address *address)
{
    g_autofree char *plain = text_fold(text);

    if (*plain == '[') {
        const char *close = strchr(plain, ']');
        return close && set_host(address, plain + 1, (size_t)(close - plain) - 1) &&
               set_port(address, close + 1);
    }
    const bool bare_ipv6 = strchr(plain, ':') != strrchr(plain, ':');
    const size_t length = bare_ipv6 ? strlen(plain) : strcspn(plain, ":");
    return set_host(address, plain, length) && set_port(address, plain + length);
}

const char *address_format(const Address *address, char text[ADDRESS_TEXT_SIZE])
{
    snprintf(text, ADDRESS_TEXT_SIZE, strchr(address->host, ':') ? "[%s]:%u" : "%s:%u",
             address->host, address->port);
    return text;
}
