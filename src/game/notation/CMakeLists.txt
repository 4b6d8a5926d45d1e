makhos_layer(notation USES rules)
