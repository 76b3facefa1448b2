import ctypes

import orthant_threadpoolctl  # noqa: F401
from threadpoolctl import threadpool_info, threadpool_limits

count = ctypes.CDLL("libblas.so.3").orthant_get_num_threads
(found,) = threadpool_info()
print(found["internal_api"], found["version"], found["num_threads"])
with threadpool_limits(limits=1, user_api="blas"):
    print(count())
print(count())
