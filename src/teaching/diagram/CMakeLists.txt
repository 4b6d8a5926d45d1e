makhos_layer(diagram USES notation)
