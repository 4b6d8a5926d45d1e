makhos_layer(http USES i18n entities room notation assets os PACKAGES libevent>=2.1.12 jansson libsodium zlib)
