"""The module reads the double's clock, on which the link, the device and the CPU have set speeds.
A sample problem, of order 16, takes the CPU a millisecond."""

import os

import pytest
from gpu.problems import OPTIONS, gemm, variants

pytestmark = pytest.mark.precisions("d")


def goes_to_gpu(cuda, problem):
    os.environ["ORTHANT_GPU"] = "1"
    problem.verify("d")  # which may also measure
    calls, kernels = cuda.calls, cuda.kernels
    problem.verify("d")
    assert cuda.kernels > kernels or cuda.calls - calls < 20
    return cuda.kernels > kernels


@pytest.mark.parametrize("routine", OPTIONS)
@pytest.mark.parametrize(
    "link_rate, device_rate, is_quicker", [(1e9, 1e9, True), (1e4, 1e9, False), (1e9, 1e5, False)]
)
def test_measured_rates_decide(cuda, num, precision, routine, link_rate, device_rate, is_quicker):
    cuda.link_rate, cuda.device_rate = link_rate, device_rate
    assert goes_to_gpu(cuda, routine(num, 40, 40, 40, *variants(routine)[-1][0])) == is_quicker


def test_a_thin_product_is_not_worth_its_transfers(cuda, num, precision):
    cuda.link_rate = 5e6
    assert not goes_to_gpu(cuda, gemm(num, 120, 120, 2, "N", "N", 0))
    assert goes_to_gpu(cuda, gemm(num, 60, 60, 60, "N", "N", 0))


def test_a_size_that_loses_twice_stays_on_the_cpu(cuda, num, precision):
    large, larger = (gemm(num, n, n, n, "N", "N", 0) for n in (30, 60))
    assert goes_to_gpu(cuda, large)
    cuda.device_rate = 1e5
    assert goes_to_gpu(cuda, large)
    cuda.device_rate = 1e12
    assert not goes_to_gpu(cuda, large)
    assert goes_to_gpu(cuda, larger)
