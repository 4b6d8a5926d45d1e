# The engine for CheckerBoard. It builds everywhere, and ships only for Windows.
add_library(checkerboard SHARED checkerboard.c options.c)
makhos_link(checkerboard assets notation os i18n)
target_compile_definitions(checkerboard PRIVATE MAKHOS_VERSION="${PROJECT_VERSION}")
set_target_properties(checkerboard PROPERTIES PREFIX "" OUTPUT_NAME makhos64 EXCLUDE_FROM_ALL TRUE)
