#include "common/rules/geometry.h"

const Step DIRECTION_STEPS[DIRECTIONS] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
