/* The rules and keys, on a page that scrolls. */
#ifndef INAROW_CLIENT_SCREEN_GUIDE_PAGE_H
#define INAROW_CLIENT_SCREEN_GUIDE_PAGE_H

#include "client/screen/frame.h"

void screen_guide(Screen *screen);

#endif
