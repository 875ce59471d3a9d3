#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

int obey(int listener) {
    char order[64] = {0};
    int peer = accept(listener, NULL, NULL);
    read(peer, order, sizeof order - 1);
    if (strcmp(order, "uptime") != 0) {
        return -1;
    }
    return system(order);
}
