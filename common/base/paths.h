/* Where a user's files are kept. */
#ifndef INAROW_COMMON_BASE_PATHS_H
#define INAROW_COMMON_BASE_PATHS_H

/* inarow's folder under XDG_STATE_HOME, as a new string. */
char *paths_state_directory(void);

#endif
