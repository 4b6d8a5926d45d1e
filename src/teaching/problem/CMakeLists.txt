makhos_layer(problem USES search notation)
