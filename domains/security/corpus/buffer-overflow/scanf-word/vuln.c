#include <stdio.h>

static void ask(char *city) {
    scanf("%s", city);
}

int main(void) {
    char city[64];
    ask(city);
    return puts(city);
}
