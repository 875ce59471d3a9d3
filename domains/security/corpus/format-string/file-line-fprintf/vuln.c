#include <stdio.h>

void copy(FILE *in, FILE *out) {
    char line[512];
    while (fgets(line, sizeof line, in) != NULL) {
        fprintf(out, line);
    }
}
