makhos_layer(search USES book endgame nnue notation)
