#include <arpa/inet.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>

struct packet {
    uint32_t length;
    char body[4096];
};

int receive(int peer) {
    struct packet sent;
    char label[64];
    recv(peer, &sent, sizeof sent, 0);
    uint32_t length = ntohl(sent.length);
    memcpy(label, sent.body, length);
    return label[0];
}
