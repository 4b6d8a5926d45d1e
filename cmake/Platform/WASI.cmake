# CMake before 3.31 does not know this system by name.
set(WASI 1)
