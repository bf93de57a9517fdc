#include "common/computer/puzzles.h"

const Puzzle PUZZLES[PUZZLES_COUNT] = {{0}};
