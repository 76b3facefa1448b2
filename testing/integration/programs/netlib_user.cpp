// Written for Netlib's headers: it builds against those and against Orthant's.
#include <complex>
#include <iostream>
#include <vector>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <cblas.h>
#include <lapacke.h>

int main()
{
    using Complex = std::complex<double>;
    const std::vector<Complex> matrix = {{2, 0}, {0, 1}, {0, -1}, {2, 0}}, x = {{1, 2}, {3, 4}};
    const Complex one = 1, zero = 0;
    const lapack_int n = 2, nrhs = 1;
    const enum CBLAS_ORDER order = CblasColMajor;

    std::vector<Complex> a = matrix, b(n);
    cblas_zgemv(order, CblasNoTrans, n, n, &one, a.data(), n, x.data(), 1, &zero, b.data(), 1);
    lapack_int info = LAPACKE_zpotrf(LAPACK_COL_MAJOR, 'U', n, a.data(), n);
    if (info == 0) LAPACK_zpotrs("U", &n, &nrhs, a.data(), &n, b.data(), &n, &info);

    a = matrix;
    std::vector<double> values(n);
    if (info == 0) info = LAPACKE_zheev(LAPACK_ROW_MAJOR, 'N', 'L', n, a.data(), n, values.data());

    CBLAS_INDEX largest = cblas_izamax(n, b.data(), 1);
    std::cout << b[largest] << ' ' << values[0] << ' ' << values[1] << ' '
              << lapack_make_complex_double(5, 6) << lapack_make_complex_float(7, 8) << '\n';
    return info;
}
