/* An empty library that bears one of Netlib's sonames and depends on Orthant. Once it is preloaded,
 * the loader looks for no other of that name, whatever a program's RPATH says. It also gives
 * ldconfig the soname that it expects behind one of Debian's alternatives. */
typedef int nothing;
