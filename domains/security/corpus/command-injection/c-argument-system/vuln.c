#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    char command[256];
    snprintf(command, sizeof command, "gzip %s", argv[1]);
    return system(command);
}
