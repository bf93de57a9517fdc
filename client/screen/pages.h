/* Pages of text that scroll. */
#ifndef INAROW_CLIENT_SCREEN_PAGES_H
#define INAROW_CLIENT_SCREEN_PAGES_H

#include "client/screen/frame.h"

/* It gives way to a game that starts. */
void screen_page(Screen *screen, const char *title, const char *text);
void screen_guide(Screen *screen);
/* An entrant's standings, between games. */
void screen_tournament(Screen *screen);

#endif
