#include <stdio.h>
#include <stdlib.h>

void remove_listed(FILE *list) {
    char name[128];
    while (fscanf(list, "%127s", name) == 1) {
        char command[160];
        sprintf(command, "rm -f %s", name);
        system(command);
    }
}
