makhos_layer(rules USES base)
