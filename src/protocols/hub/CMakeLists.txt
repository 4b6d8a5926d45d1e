makhos_layer(hub USES assets os search)
target_compile_definitions(hub PRIVATE MAKHOS_VERSION="${PROJECT_VERSION}")
