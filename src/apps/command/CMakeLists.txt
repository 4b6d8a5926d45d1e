makhos_layer(command USES i18n notation os)
target_compile_definitions(command PUBLIC MAKHOS_VERSION="${PROJECT_VERSION}")
