makhos_layer(endgame USES rules)
