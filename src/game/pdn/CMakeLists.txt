makhos_layer(pdn USES notation)
