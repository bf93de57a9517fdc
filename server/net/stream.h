/* What a read or write on a socket that never blocks can come to, with TLS or without. */
#ifndef INAROW_SERVER_NET_STREAM_H
#define INAROW_SERVER_NET_STREAM_H

#include <stddef.h>

typedef enum { IO_DONE, IO_WANTS_READ, IO_WANTS_WRITE, IO_ENDED, IO_FAILED } IoStatus;

typedef struct {
    IoStatus status;
    size_t count;
} IoResult;

#endif
