/* The dialogs for accounts and tournaments, in the full screen. */
#ifndef INAROW_CLIENT_SCREEN_DIALOG_VIEW_H
#define INAROW_CLIENT_SCREEN_DIALOG_VIEW_H

#include "client/screen/frame.h"
#include "client/views/dialogs.h"

DialogView screen_dialog_view(Screen *screen);

#endif
