#include <textwalk/option.h>

#include "base/context.h"

#include <string.h>

static bool same_letter(char a, char b) {
    return a == b || ((a ^ b) == ' ' && (a | ' ') >= 'a' && (a | ' ') <= 'z');
}

int tw_spelling_distance(const char *first, const char *second) {
    enum { LONGEST = 255 };
    int rows = (int)strnlen(first, LONGEST);
    int columns = (int)strnlen(second, LONGEST);
    int recent[3][LONGEST + 1];
    int distance = 0;
    for (int i = 0; i <= rows; i++) {
        int *row = recent[i % 3];
        const int *above = recent[(i + 2) % 3];
        for (int j = 0; j <= columns; j++) {
            distance = i + j;
            if (i > 0 && j > 0) {
                distance = above[j - 1] + !same_letter(first[i - 1], second[j - 1]);
                distance = TW_MIN(distance, TW_MIN(above[j], row[j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(first[i - 1], second[j - 2]) &&
                same_letter(first[i - 2], second[j - 1])) {
                distance = TW_MIN(distance, recent[(i + 1) % 3][j - 2] + 1);
            }
            row[j] = distance;
        }
    }
    return distance;
}
