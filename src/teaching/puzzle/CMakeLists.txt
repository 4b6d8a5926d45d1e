makhos_layer(puzzle USES search notation)
