# rattler-build build --recipe packaging/conda
package:
  name: orthant
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - >-
      cmake -S . -B conda-build -G Ninja $CMAKE_ARGS -DBUILD_TESTING=OFF -DORTHANT_CUDA=OFF
      -DCMAKE_INSTALL_PREFIX=$PREFIX -DORTHANT_INSTALL_PYTHONDIR=share/orthant
      "-DORTHANT_PRECISIONS=${{ env.get("ORTHANT_PRECISIONS", default="s;d;c;z") }}"
    - cmake --build conda-build --parallel $CPU_COUNT --target install

requirements:
  build:
    - ${{ compiler("c") }}
    - cmake >=3.21
    - ninja
  run_exports:
    - ${{ pin_subpackage("orthant", upper_bound="x") }}

tests:
  - files:
      source: [examples/solve.c]
    requirements:
      run: ['${{ compiler("c") }}', pkg-config]
    script:
      - orthant-run --info
      - $CC examples/solve.c $(pkg-config --cflags --libs orthant)
      - ./a.out | grep "x = 9.25"

about:
  summary: BLAS, CBLAS, LAPACK and LAPACKE
  license: BSD-3-Clause
  license_file: LICENSE
