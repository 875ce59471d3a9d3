#include <unistd.h>

int main(int argc, char **argv) {
    return execlp("gzip", "gzip", "--", argv[1], (char *)NULL);
}
