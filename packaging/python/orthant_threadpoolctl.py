"""Importing this lets threadpoolctl see Orthant and limit its threads, as it does any BLAS."""

import ctypes
from typing import Any

import threadpoolctl


class OrthantController(threadpoolctl.LibController):  # type: ignore[misc]
    user_api = "blas"
    internal_api = "orthant"
    filename_prefixes = ("liborthant",)
    check_symbols = ("orthant_version",)

    def function(self, name: str, result: Any) -> Any:
        function = ctypes.CDLL(self.filepath)[name]
        function.restype = result
        return function

    def get_num_threads(self) -> int:
        return int(self.function("orthant_get_num_threads", ctypes.c_int)())

    def set_num_threads(self, num_threads: int) -> None:
        self.function("orthant_set_num_threads", None)(num_threads)

    def get_version(self) -> str:
        return str(self.function("orthant_version", ctypes.c_char_p)().decode())

    def set_additional_attributes(self) -> None:
        self.architecture = self.function("orthant_isa", ctypes.c_char_p)().decode()


if hasattr(threadpoolctl, "register"):
    threadpoolctl.register(OrthantController)
else:  # Debian 12 has threadpoolctl 3.1, which keeps its controllers in a private table
    threadpoolctl.OrthantController = OrthantController
    threadpoolctl._SUPPORTED_LIBRARIES["OrthantController"] = vars(OrthantController)
    threadpoolctl._ALL_PREFIXES.extend(OrthantController.filename_prefixes)
