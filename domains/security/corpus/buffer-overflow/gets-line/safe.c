#include <stdio.h>

int main(void) {
    char answer[16];
    fgets(answer, sizeof answer, stdin);
    return answer[0] == 'y';
}
