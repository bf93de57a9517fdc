#include "common/protocol/failure.h"

#include "common/base/text.h"

Quote failure_quote(const char *text)
{
    g_autofree char *safe = text_safe(text, FAILURE_QUOTE_MAX);
    Quote quote;

    g_strlcpy(quote.text, safe, sizeof quote.text);
    return quote;
}

bool fail_with(Failure *failure, ErrorCode code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(i18n(failure->lang, format), arguments);
    va_end(arguments);
    /* The message may quote what a peer sent. */
    text_copy_safe(failure->message, sizeof failure->message, message);
    failure->code = code;
    return false;
}
