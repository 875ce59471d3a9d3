#include <stdio.h>
#include <string.h>

#define LINE 256

struct setting {
    char value[LINE];
};

void load(FILE *file, struct setting *setting) {
    char line[LINE];
    if (fgets(line, sizeof line, file)) {
        strcpy(setting->value, line);
    }
}
