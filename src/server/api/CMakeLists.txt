include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
makhos_embed(api_source API_FILES ${PROJECT_SOURCE_DIR}/api openapi.json)

makhos_layer(api USES class course tournament image http room matchmaking player fair_play problem puzzle i18n assets PACKAGES libcurl libcrypto)
target_sources(api PRIVATE ${api_source})
