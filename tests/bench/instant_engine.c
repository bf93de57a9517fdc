/* A Gomocup engine that takes the first empty cell of a 15x15 board, to measure a match runner. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 15, CELLS = SIZE * SIZE };

static bool taken[CELLS];

static void take(const char *pair)
{
    char *rest = NULL;
    const long x = strtol(pair, &rest, 10);

    taken[(unsigned long)(strtol(rest + 1, NULL, 10) * SIZE + x) % CELLS] = true;
}

static void move(void)
{
    int cell = 0;

    while (cell < CELLS - 1 && taken[cell])
        cell++;
    taken[cell] = true;
    printf("%d,%d\n", cell % SIZE, cell / SIZE);
}

int main(void)
{
    for (char line[256]; fgets(line, sizeof line, stdin) && strncmp(line, "END", 3) != 0;
         fflush(stdout)) {
        if (strstr(line, "START") || strstr(line, "BOARD"))
            memset(taken, 0, sizeof taken);
        if (strstr(line, "START"))
            puts("OK");
        else if (strstr(line, "ABOUT"))
            puts("name=\"instant\"");
        else if (strchr(line, ','))
            take(line + strcspn(line, "0123456789"));
        if (strstr(line, "TURN") || strstr(line, "BEGIN") || strstr(line, "DONE"))
            move();
    }
    return EXIT_SUCCESS;
}
