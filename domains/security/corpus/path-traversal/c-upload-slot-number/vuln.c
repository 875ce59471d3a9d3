#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

static FILE *create(const char *slot) {
    char path[128];
    snprintf(path, sizeof path, "slots/%s", slot);
    return fopen(path, "w");
}

FILE *upload(int peer) {
    char line[100] = {0};
    recv(peer, line, sizeof line - 1, 0);
    char *space = strchr(line, ' ');
    return space ? create(space + 1) : NULL;
}
