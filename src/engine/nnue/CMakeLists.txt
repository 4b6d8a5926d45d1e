makhos_layer(nnue USES rules)
