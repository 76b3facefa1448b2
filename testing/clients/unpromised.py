"""Tests that pass on Netlib by a sign or a last bit which LAPACK does not promise; the evidence."""

UNPROMISED = {
    "numpy/linalg/tests/test_linalg.py::TestLstsq::test_future_rcond": """
        It wants rank 4 for a matrix of rank 3, which takes a rounding error above eps times the
        norm in the last singular value. Netlib too answers 3 for 480 of the 720 orders of the rows.
        """,
    "scipy/linalg/tests/test_lapack.py::test_gejsv_NAG[A0-sva_expect0-u_expect0-v_expect0]": """
        Two pairs of singular vectors have the opposite sign. With its second QR factorization,
        Orthant gives Netlib's sign to 378 of 400 vectors of random matrices of this shape.
        """,
    "scipy/sparse/linalg/_isolve/tests/test_iterative.py::test_x0_equals_Mb[bicgstab]": """
        Whether BiCGSTAB breaks down on one matrix depends on the last bits of its dot products. The
        case passes with ORTHANT_ISA=avx2. Of 1,000 changes to the last bits of b, 3 break down on
        Netlib and 15 on Orthant.
        """,
    "gsvd.cc-tst#18": """
        It wants a residual under 10 eps, for elements of size 3, and gets 18. Of 1,000 seeds,
        Netlib misses that for 620 and Orthant for 769; their medians are 12 and 13 eps.
        """,
    "eigs.m#197": """
        It wants magic(5)'s largest eigenvalue within 5 units in the last place, from a random
        start. Of 1,000 seeds, Netlib misses that for 243 and Orthant for 208.
        """,
}
