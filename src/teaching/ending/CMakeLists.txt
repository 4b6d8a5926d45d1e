makhos_layer(ending USES endgame)
