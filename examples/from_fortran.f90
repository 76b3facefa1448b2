! Solves a positive definite system through the Fortran interface.
program from_fortran
  implicit none
  external :: dposv
  double precision :: a(3, 3) = reshape([4, 2, 0, 2, 5, 1, 0, 1, 3], [3, 3])
  double precision :: b(3) = [8, 15, 11]
  integer :: info

  call dposv('L', 3, 1, a, 3, b, 3, info)
  if (info /= 0) error stop 'dposv failed'
  print '(a, 3f6.2)', 'x =', b
end program from_fortran
