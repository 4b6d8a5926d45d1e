makhos_layer(opening USES search notation)
