makhos_layer(entities USES db PACKAGES libsodium)
