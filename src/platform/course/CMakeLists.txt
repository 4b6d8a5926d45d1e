makhos_layer(course USES lesson assets PACKAGES jansson)
