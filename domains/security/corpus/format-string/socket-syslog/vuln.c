#include <stdio.h>
#include <sys/socket.h>
#include <syslog.h>

void note(int peer) {
    char request[200] = {0};
    char message[256];
    recv(peer, request, sizeof request - 1, 0);
    snprintf(message, sizeof message, "got %s", request);
    syslog(LOG_INFO, message);
}
