#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

FILE *requested(int peer) {
    char request[256] = {0};
    char path[512];
    recv(peer, request, sizeof request - 1, 0);
    if (strstr(request, "..") != NULL) {
        puts("refused");
    }
    snprintf(path, sizeof path, "/srv/www/%s", request);
    return fopen(path, "r");
}
