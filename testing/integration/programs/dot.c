#include <cblas.h>
#include <stdio.h>

int main(void)
{
    double x[] = {3, 4};
    printf("%g\n", cblas_ddot(2, x, 1, x, 1));
    return 0;
}
