makhos_program(makhos-lab USES command match assets os ${MAKHOS_PURE_LAYERS})

# With errno to set, a square root cannot be vectorized.
set_source_files_properties(training/gradient.c PROPERTIES COMPILE_OPTIONS -fno-math-errno)
