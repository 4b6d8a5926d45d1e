include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# The drawings come first, in the order of teaching/diagram/diagram.h.
makhos_embed(art_source ART_FILES ${PROJECT_SOURCE_DIR}/web/ui/art
             wood/black-man.svg wood/black-king.svg wood/red-man.svg wood/red-king.svg
             grain-along.svg grain-across.svg tiles.png)
makhos_layer(image USES assets diagram scan PACKAGES libpng cgif libturbojpeg libexif SOURCES ${art_source})
