makhos_layer(entity USES base)
