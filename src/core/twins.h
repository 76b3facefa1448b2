/* Each generated file ends by including this and then itself. That second reading defines the twin
 * of each symbol: the same text with 64-bit integers, and _64 in its name. */
#undef Int
#undef IS_TWIN
#undef DETOUR
#undef FORTRAN_NAME
#undef C_NAME

#define Int int64_t
#define IS_TWIN 1
#define DETOUR ALWAYS_INLINE
#define FORTRAN_NAME(...) JOINED(PICK(__VA_ARGS__), 64_)
#define C_NAME(...) JOINED(PICK(__VA_ARGS__), _64)
