/* The desk for accounts and tournaments, in the full screen. */
#ifndef INAROW_CLIENT_SCREEN_COUNTER_H
#define INAROW_CLIENT_SCREEN_COUNTER_H

#include "client/screen/frame.h"
#include "client/views/desk.h"

Desk screen_desk(Screen *screen);

#endif
