#include <sys/socket.h>

void refuse(int peer, const char *verb);

int main(void) {
    int peer = accept(3, NULL, NULL);
    char request[1024] = {0};
    recv(peer, request, sizeof request - 1, 0);
    refuse(peer, request);
    return 0;
}
