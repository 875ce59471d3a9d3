#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

int open_for(int peer) {
    char name[256] = {0};
    char resolved[4096];
    recv(peer, name, sizeof name - 1, 0);
    if (!realpath(name, resolved)) {
        return -1;
    }
    if (!(strncmp(resolved, "/srv/ftp/", 9) != 0)) {
        return -1;
    }
    return open(resolved, O_RDONLY);
}
