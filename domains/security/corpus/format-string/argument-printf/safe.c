#include <stdio.h>

int main(int argc, char **argv) {
    printf("%s", argv[1]);
    return 0;
}
