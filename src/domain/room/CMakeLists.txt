makhos_layer(room USES entity pdn puzzle notation PACKAGES jansson libsodium libutf8proc)
