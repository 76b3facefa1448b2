/* Factorizations of a pair of matrices, and the least-squares problems that they solve (Anderson, Bai
 * and Dongarra, "Generalized QR factorization and its applications", 1992). */
#pragma once

#include "core/matrix.h"

/* A = Q R and B = Q T Z, stored as geqrf and gerqf would. */
void generalized_qr(Matrix A, Matrix tau_a, Matrix B, Matrix tau_b) TYPED(generalized_qr);

/* A = R Q and B = Z T Q, stored as gerqf and geqrf would. */
void generalized_rq(Matrix A, Matrix tau_a, Matrix B, Matrix tau_b) TYPED(generalized_rq);

/* The shortest y with d = A x + B y. Returns 0, 1 if [A B] lacks full rank, or 2 if A does. */
Index solve_gauss_markov(Matrix A, Matrix B, Matrix d, Matrix x, Matrix y)
    TYPED(solve_gauss_markov);

/* Minimizes |c - A x| with B x = d. Returns 0, 1 if B lacks full rank, or 2 if [A; B] does. */
Index solve_constrained(Matrix A, Matrix B, Matrix c, Matrix d, Matrix x) TYPED(solve_constrained);
