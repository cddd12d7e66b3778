#include <stdio.h>

int main(void) {
    int n, number, sum = 0;
    scanf("%d", &n);
    while (n-- && scanf("%d", &number) == 1)
        printf("%d\n", sum += number);
}
