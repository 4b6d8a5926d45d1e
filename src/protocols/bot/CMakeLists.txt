makhos_layer(bot USES match PACKAGES libcurl jansson)
