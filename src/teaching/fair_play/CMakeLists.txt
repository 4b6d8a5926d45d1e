makhos_layer(fair_play USES search m)
