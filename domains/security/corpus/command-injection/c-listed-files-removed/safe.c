#include <stdio.h>
#include <unistd.h>

void remove_listed(FILE *list) {
    char name[128];
    while (fscanf(list, "%127s", name) == 1) {
        unlink(name);
    }
}
