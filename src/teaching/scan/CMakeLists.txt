makhos_layer(scan USES notation)
