makhos_layer(base)
